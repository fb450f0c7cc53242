"""Reads a form's fields into the same values that the API takes."""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar, get_origin

from django.http import QueryDict
from pydantic import ValidationError

from emberwatch_site.problems import refusals_from
from rules.values import Refusal, Value

Read = TypeVar("Read", bound=Value)


def filled_in(fields: QueryDict, model: type[Value], leaving: Collection[str] = ()) -> dict[str, Any]:
    """Those of the model's fields that are not blank. A tuple takes every value of its name."""
    return {
        name: fields.getlist(name) if get_origin(field.annotation) is tuple else fields[name]
        for name, field in model.model_fields.items()
        if name not in leaving and fields.get(name)
    }


def read(model: type[Read], typed: Mapping[str, Any]) -> Read | Refusal:
    try:
        return model.model_validate(typed)
    except ValidationError as error:
        return Refusal("invalid", " ".join(refusal.message for refusal in refusals_from(error)))
