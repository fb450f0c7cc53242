"""Reads a form's fields into the same values that the API takes."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django.http import HttpRequest, QueryDict
from pydantic import ValidationError

from emberwatch_site.problems import refusals_from
from rules.values import Refusal, Value

Read = TypeVar("Read", bound=Value)


def read(model: type[Read], typed: Mapping[str, Any]) -> Read | Refusal:
    try:
        return model.model_validate(typed)
    except ValidationError as error:
        return Refusal("invalid", " ".join(refusal.message for refusal in refusals_from(error)))


def sent_fields(request: HttpRequest) -> QueryDict:
    """A live form asks for its odds by GET, and sends the same fields by POST to roll."""
    return request.POST if request.method == "POST" else request.GET
