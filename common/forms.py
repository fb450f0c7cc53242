"""Reads a page's form into the same values that the API takes. Its fields are named as the value's are.

A view reads a form with `value_from`, and asks for a button's value with `pressed`. Where a form is not shaped like
anything in the rules, the view declares a Value for it, with `Typed`, `Ticked` and `FieldEach` as it needs them.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from django.http import HttpRequest, QueryDict
from pydantic import ValidationError

from common.problems import on_a_page, refusals_from
from rules.engine import ActionOrUndo, Game
from rules.values import Refusal, Value

Read = TypeVar("Read", bound=Value)

_AS_TYPED, _BY_PRESENCE = object(), object()
# Text exactly as it was sent. A blank is kept, so it can mean "clear it", and nothing is trimmed or checked.
Typed = Annotated[str, _AS_TYPED]
# A checkbox: true if its name was sent at all, and otherwise false.
Ticked = Annotated[bool, _BY_PRESENCE]


@dataclass(frozen=True, eq=False)
class FieldEach:
    """Marks a dict that has one form field for each of these keys. `named` makes the field's name from the key."""

    keys: Collection[str]
    named: str = "{}"


@dataclass(frozen=True)
class _Field:
    """How one field of a Value is read from a form."""

    name: str
    is_list: bool
    is_dict: bool
    is_checkbox: bool
    keeps_blanks: bool
    each: FieldEach | None
    inner_values: tuple[type[Value], ...]

    def sent(self, form: QueryDict, name: str) -> list[str]:
        return [text for text in form.getlist(name) if self.keeps_blanks or text.strip()]

    def entries(self, form: QueryDict, prefix: str) -> dict[str, str]:
        if self.each:
            names = {key: prefix + self.each.named.format(key) for key in self.each.keys}
        else:
            start = f"{prefix}{self.name}."
            names = {name.removeprefix(start): name for name in form if name.startswith(start)}
        return {key: texts[-1] for key, name in names.items() if name in form and (texts := self.sent(form, name))}


def _kinds(annotation: Any) -> list[Any]:
    """The plain types that an annotation allows."""
    origin = get_origin(annotation)
    if origin is Annotated:
        return _kinds(get_args(annotation)[0])
    if origin in (Union, UnionType):
        return [kind for option in get_args(annotation) for kind in _kinds(option)]
    return [origin or annotation]


def _parts(annotation: Any) -> Iterator[Any]:
    """Everything that an annotation is made of, at any depth, its marks included."""
    for part in get_args(annotation):
        yield part
        yield from _parts(part)


@cache
def _fields_of(model: type[Value]) -> tuple[_Field, ...]:
    fields = []
    for name, field in model.model_fields.items():
        kinds, marks = _kinds(field.annotation), [*field.metadata, *_parts(field.annotation)]
        fields.append(
            _Field(
                name,
                is_list=tuple in kinds or list in kinds,
                is_dict=dict in kinds,
                is_checkbox=_BY_PRESENCE in marks,
                keeps_blanks=_AS_TYPED in marks,
                each=next((mark for mark in marks if isinstance(mark, FieldEach)), None),
                inner_values=tuple(kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Value)),
            )
        )
    return tuple(fields)


def posted_fields(model: type[Value], form: QueryDict, prefix: str = "") -> dict[str, Any]:
    """The fields of a Value that a form holds, not yet validated.

    Blanks are left out unless the field is `Typed`. A list takes every value of its name, and anything else the last.
    "item.name" reaches into a Value or a dict.
    """
    found: dict[str, Any] = {}
    for field in _fields_of(model):
        name = prefix + field.name
        if field.is_checkbox:
            found[field.name] = name in form
        elif field.is_dict:
            if entries := field.entries(form, prefix):
                found[field.name] = entries
        elif name in form and (texts := field.sent(form, name)):
            found[field.name] = texts if field.is_list else texts[-1]
        for kind in field.inner_values:
            inner = f"{name}."
            if any(key.startswith(inner) for key in form) and (nested := posted_fields(kind, form, inner)):
                found[field.name] = nested
    return found


def sent_fields(request: HttpRequest) -> QueryDict:
    """Return the request's form fields, whether it is a GET or a POST.

    A live form asks for its odds by GET, and sends the same fields by POST to roll.
    """
    return request.POST if request.method == "POST" else request.GET


def value_from(model: type[Read], fields: QueryDict, **defaults: Any) -> Read:
    """Read a form's fields as a `model`. If they are invalid, the form is refused, each problem beside its field."""
    return model.model_validate(defaults | posted_fields(model, fields))


def read_form(model: type[Read], fields: QueryDict, **defaults: Any) -> Read | Refusal:
    """Read a form's fields as a `model`, returning a Refusal where `value_from` would raise.

    Use it on a page that shows the problem itself, such as one that gives odds as it is filled in.
    """
    return read(model, defaults | posted_fields(model, fields))


def read(model: type[Read], typed: Mapping[str, Any]) -> Read | Refusal:
    """Validate fields that the view has already gathered as a `model`, or return a Refusal."""
    try:
        return model.model_validate(typed)
    except ValidationError as error:
        return Refusal("invalid", " ".join(map(on_a_page, refusals_from(error))))


def pressed(form: QueryDict, name: str = "do") -> str:
    """Return what the pressed button or a hidden field sent under this name, or "". The rest is for `value_from`."""
    return form.get(name, "")


def with_pressed_button(form: QueryDict) -> QueryDict:
    """Copy a form, adding the fields that its pressed button holds as a query in `do`: "type=strike&member=1"."""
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
