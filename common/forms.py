"""Reads an action from a page's form, whose fields are named as the action's are."""

from collections.abc import Mapping
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from django.http import HttpRequest, QueryDict
from pydantic import ValidationError

from common.problems import refusals_from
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


def posted_action(game: Game[Any], form: QueryDict) -> tuple[ActionOrUndo, str]:
    """The action and its idempotency key. A form with a `once` field counts once, however often it is sent."""
    model = game.action_types.get(form.get("type", ""))
    action = model.model_validate(posted_fields(model, form)) if model else game.read_action(form.dict())
    once = form.get("once")
    return action, f"{once}:{action.model_dump_json()}" if once else ""  # type: ignore[return-value]


def read(model: type[Read], typed: Mapping[str, Any]) -> Read | Refusal:
    try:
        return model.model_validate(typed)
    except ValidationError as error:
        return Refusal("invalid", " ".join(refusal.message for refusal in refusals_from(error)))


def sent_fields(request: HttpRequest) -> QueryDict:
    """A live form asks for its odds by GET, and sends the same fields by POST to roll."""
    return request.POST if request.method == "POST" else request.GET


def read_form(model: type[Read], fields: QueryDict, **defaults: Any) -> Read | Refusal:
    return read(model, defaults | posted_fields(model, fields))
