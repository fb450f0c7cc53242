"""Reads a page's form into the same values that the API takes. Its fields are named as the value's are."""

from collections.abc import Mapping
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from django.http import HttpRequest, QueryDict
from pydantic import ValidationError

from common.problems import on_a_page, refusals_from
from rules.engine import ActionOrUndo, Game
from rules.values import Refusal, Value

Read = TypeVar("Read", bound=Value)


def _kinds(annotation: Any) -> list[Any]:
    """The plain types that an annotation allows."""
    origin = get_origin(annotation)
    if origin is Annotated:
        return _kinds(get_args(annotation)[0])
    if origin in (Union, UnionType):
        return [kind for option in get_args(annotation) for kind in _kinds(option)]
    return [origin or annotation]


def posted_fields(model: type[Value], form: QueryDict, prefix: str = "") -> dict[str, Any]:
    """Blank fields are left out, a list takes every value of its name, and "item.name" reaches into a value."""
    found: dict[str, Any] = {}
    for name, field in model.model_fields.items():
        kinds = _kinds(field.annotation)
        values = [value for value in form.getlist(prefix + name) if value.strip()]
        if values:
            found[name] = values if tuple in kinds or list in kinds else values[-1]
        for kind in kinds:
            if isinstance(kind, type) and issubclass(kind, Value):
                inner = f"{prefix}{name}."
                if any(key.startswith(inner) for key in form) and (nested := posted_fields(kind, form, inner)):
                    found[name] = nested
    return found


def sent_fields(request: HttpRequest) -> QueryDict:
    """A live form asks for its odds by GET, and sends the same fields by POST to roll."""
    return request.POST if request.method == "POST" else request.GET


def value_from(model: type[Read], fields: QueryDict, **defaults: Any) -> Read:
    """The value that a form holds. If it is malformed, the form is refused, with each problem beside its field."""
    return model.model_validate(defaults | posted_fields(model, fields))


def read_form(model: type[Read], fields: QueryDict, **defaults: Any) -> Read | Refusal:
    """`value_from` for a page that shows its problem by itself, such as one that gives odds as it is filled in."""
    return read(model, defaults | posted_fields(model, fields))


def read(model: type[Read], typed: Mapping[str, Any]) -> Read | Refusal:
    """`read_form` for fields that the view has already gathered."""
    try:
        return model.model_validate(typed)
    except ValidationError as error:
        return Refusal("invalid", " ".join(map(on_a_page, refusals_from(error))))


def with_pressed_button(form: QueryDict) -> QueryDict:
    """The form, with the fields that its pressed button holds as a query in `do`: "type=strike&member=1"."""
    fields = form.copy()
    if "=" in (held := form.get("do", "")):
        for name, values in QueryDict(held).lists():
            fields.setlist(name, values)
    return fields


def posted_action(game: Game[Any], form: QueryDict) -> tuple[ActionOrUndo, str]:
    """The action that a form names in `type`, and a key for its ledger line if the form has a `once` field."""
    model = game.action_types.get(form.get("type", ""))
    action = value_from(model, form) if model else game.read_action(form.dict())
    once = form.get("once")
    return action, f"{once}:{action.model_dump_json()}" if once else ""  # type: ignore[return-value]
