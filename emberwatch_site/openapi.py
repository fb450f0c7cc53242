"""Corrects the OpenAPI schema that ninja makes.

ninja files models by class name, so a later `Item` or `Heal` would overwrite an earlier one. And pydantic writes a
bound that follows a validator under its own name, `ge`, which JSON Schema does not know.
"""

from functools import lru_cache
from itertools import count
from typing import Any

from ninja import NinjaAPI
from ninja.openapi.schema import REF_TEMPLATE, OpenAPISchema
from ninja.operation import Operation

from common import moved

Json = dict[str, Any]
_RELEASED_MODULES = {new: old for old, new in moved.MODULES.items()}
_RELEASED_NAMES = {new: old for old, new in moved.NAMES.items()}
_BOUNDS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}


def _fields(schema: Json) -> list[str]:
    return sorted(schema.get("properties", ()))


class UnambiguousSchema(OpenAPISchema):
    """An OpenAPI schema that numbers a model whose name is taken by one with other fields: `Item2`."""

    def operation_details(self, operation: Operation) -> Json:
        earlier: Json = self.schemas
        self.schemas: Json = {}
        details = super().operation_details(operation)
        added, self.schemas = self.schemas, earlier
        names = {name: self._free_name(name, schema) for name, schema in added.items()}
        renamed = {REF_TEMPLATE.format(model=old): REF_TEMPLATE.format(model=new) for old, new in names.items()}

        def corrected(value: Any) -> Any:
            if isinstance(value, dict):
                bounds = _BOUNDS if "type" in value else {}
                return {bounds.get(key, key): corrected(each) for key, each in value.items()}
            if isinstance(value, list):
                return [corrected(each) for each in value]
            return renamed.get(value, value) if isinstance(value, str) else value

        self.schemas.update({names[name]: corrected(schema) for name, schema in added.items()})
        return dict(corrected(details))

    def _free_name(self, name: str, schema: Json) -> str:
        candidates = (name if number == 1 else f"{name}{number}" for number in count(1))
        return next(each for each in candidates if _fields(self.schemas.get(each, schema)) == _fields(schema))


# Cached, because making the schema takes seconds and anyone may ask for it.
_schema_of = lru_cache(maxsize=1)(UnambiguousSchema)


class Api(NinjaAPI):
    def get_openapi_schema(self, *, path_prefix: str | None = None, path_params: Json | None = None) -> OpenAPISchema:
        return _schema_of(self, self.get_root_path(path_params or {}) if path_prefix is None else path_prefix)

    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Name an operation after the module that its route was released in, so that generated clients keep working."""
        module, name = operation.view_func.__module__, operation.view_func.__name__
        module = _RELEASED_NAMES.get(f"{module}:{name}", module).partition(":")[0]
        return f"{_RELEASED_MODULES.get(module, module)}_{name}".replace(".", "_")
