"""Reads a number field's bounds from the value that validates it, so that no form has to repeat them."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypedDict, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from rules.frozen import frozen


class LowHigh(TypedDict):
    low: int
    high: int


def _constraints(part: Any) -> Iterator[Any]:
    """Yield the constraints of a field or a type, and of the types inside it, such as `Total` in `Total | None`."""
    if isinstance(part, FieldInfo):
        yield from part.metadata
        yield from _constraints(part.annotation)
    for inner in get_args(part):
        yield from _constraints(inner)


def _limit(model: type[BaseModel], field: str, *kinds: str) -> int:
    for constraint in _constraints(model.model_fields[field]):
        for kind in kinds:
            if hasattr(constraint, kind):
                return getattr(constraint, kind)  # type: ignore[no-any-return]
    raise LookupError(f"{model.__name__}.{field} has no {' or '.join(kinds)}.")


@cache
def bounds(model: type[BaseModel], field: str) -> dict[str, int]:
    """Return a number field's bounds as the `min` and `max` attributes of an HTML input.

    HTML cannot exclude a bound, so a `gt` is given as `min`, and the server refuses that value itself.
    """
    return frozen({"min": _limit(model, field, "ge", "gt"), "max": _limit(model, field, "le")})


def low_high(model: type[BaseModel], field: str) -> LowHigh:
    """Return a number field's bounds as the `low` and `high` arguments of a stepper component."""
    found = bounds(model, field)
    return {"low": found["min"], "high": found["max"]}


def longest(model: type[BaseModel], field: str) -> int:
    """The most characters or items that a field holds."""
    return _limit(model, field, "max_length")


def by_name(*models: type[BaseModel]) -> dict[str, type[BaseModel]]:
    """Map each model's class name to the class, as template globals, so that a form can read its bounds."""
    return {model.__name__: model for model in models}
