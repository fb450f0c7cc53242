"""What a backup holds: a zip file of a manifest, a JSON line for each row, and the secret key."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

import pydantic
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

from rules.values import Value

MANIFEST = "manifest.json"
# The secret key is backed up because it signs sessions, and a session is a guest's only way to their characters.
SECRET_KEY = "secret-key"

# Apps that are not backed up. Django remakes the first two with other ids, and nothing here grants permissions.
# The lock-outs in `axes` last only minutes.
_LEFT_OUT = ("contenttypes", "auth", "axes")

Migration = tuple[str, str]


class Manifest(Value):
    format: Literal[1] = 1
    created: str
    migrations: list[Migration]
    # The number of rows in each table.
    rows: dict[str, int]
    # The newest version of each stored format that the rows may hold. They are upgraded only as they are read.
    versions: Annotated[dict[str, int], pydantic.Field(exclude_if=lambda versions: not versions)] = {}


def member_name(model: type[Model]) -> str:
    return f"tables/{model._meta.label_lower}.jsonl"


def columns(model: type[Model]) -> list["Field[Any, Any]"]:
    """Return a model's columns, sorted, since the order of its fields can differ from one run to the next."""
    return sorted(model._meta.local_concrete_fields, key=lambda field: field.name)


def models_at(migrations: Iterable[Migration], subject: str) -> list[type[Model]]:
    """Return the models as those migrations left them, so that an older backup is read as it was written."""
    loader = MigrationLoader(connection)
    nodes = list(migrations)
    if any(node not in loader.graph.nodes for node in nodes):
        raise CommandError(f"{subject} is from a newer version of Emberwatch. Upgrade first.")
    models = loader.project_state(nodes).apps.get_models(include_auto_created=True)
    kept = [model for model in models if model._meta.app_label not in _LEFT_OUT and not model._meta.proxy]
    return sorted(kept, key=member_name)
