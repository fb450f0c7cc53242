"""The model field for stored JSON."""

from typing import Any

from django.db import models
from django.db.models.fields.json import KeyTransform

from rules import formats


class VersionedJSONField(models.JSONField[Any, Any]):
    """JSON that is marked with its format's version when saved, and upgraded when read. See `rules/formats.py`."""

    def __init__(self, format_name: str, **options: Any) -> None:
        super().__init__(**options)
        self.format_name = format_name

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        stored = super().from_db_value(value, expression, connection)
        # A query for one key, such as `values("data__kind")`, gets it as it is stored.
        if stored is None or isinstance(expression, KeyTransform):
            return stored
        return formats.read(self.format_name, stored)

    def get_db_prep_save(self, value: Any, connection: Any) -> Any:
        if value is not None and not hasattr(value, "as_sql"):
            value = formats.stamp(self.format_name, value)
        return super().get_db_prep_save(value, connection)

    def clone(self) -> Any:
        """Return a plain JSONField for migrations, so that they and backups carry each row just as it is stored."""
        return models.JSONField(**self.deconstruct()[3])
