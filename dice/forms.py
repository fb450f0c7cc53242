"""Reads a form's fields into the same values that the API takes."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django.http import HttpRequest, QueryDict
from pydantic import ValidationError

from emberwatch_site.problems import refusals_from
from rules.emberwatch.dice import parse_faces
from rules.values import Refusal, Value, granted

Read = TypeVar("Read", bound=Value)


def read(model: type[Read], typed: Mapping[str, Any]) -> Read | Refusal:
    try:
        return model.model_validate(typed)
    except ValidationError as error:
        return Refusal("invalid", " ".join(refusal.message for refusal in refusals_from(error)))


def read_with_faces(model: type[Read], typed: Mapping[str, Any]) -> Read:
    """A field whose name ends in "faces" is typed as one line, such as "6 4 4"."""
    faces = {name: granted(parse_faces(" ".join(lines))) for name, lines in typed.items() if name.endswith("faces")}
    return granted(read(model, {**typed, **faces}))


def sent_fields(request: HttpRequest) -> QueryDict:
    """A live form asks for its odds by GET, and sends the same fields by POST to roll."""
    return request.POST if request.method == "POST" else request.GET
