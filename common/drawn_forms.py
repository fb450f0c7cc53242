"""What the macros in templates/ui/components/forms.html know of a form as they draw it.

It lets a refused form come back with what was typed, and tells which fields of a posted form were changed.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from urllib.parse import urlsplit
from zlib import crc32

from django import forms
from django.http import QueryDict

# The hidden field that makes a form count once, and the one that says what an editing form showed.
KEY, SHOWN = "form_key", "form_shown"


@dataclass
class DrawnForm:
    """The fields of one form, with the values that its template gives them."""

    hidden: dict[str, list[str]] = field(default_factory=dict)
    values: dict[str, list[str]] = field(default_factory=dict)
    # The names of its checkboxes, each of which is changed by itself.
    checkboxes: set[str] = field(default_factory=set)
    # The names of fields that the view compares by itself.
    others: set[str] = field(default_factory=set)
    # For a refused form: what to show in place of `values`, and what is wrong with which field.
    typed: QueryDict | None = None
    problems: dict[str, str] = field(default_factory=dict)

    def shown(self, address: str, autosaves: bool) -> str:
        """The value of SHOWN: where the form was drawn, and a fingerprint of each field."""
        fields = {name: each if name in self.checkboxes else fingerprint(each) for name, each in self.values.items()}
        return json.dumps({"address": address, "autosaves": autosaves, "fields": fields}, separators=(",", ":"))


@dataclass
class SentForm:
    """A posted form, which is looked for among those of a page as that page is drawn."""

    path: str
    fields: QueryDict
    # None unless it was refused. Then it has a sentence for each field that is at fault.
    problems: Mapping[str, str] | None = None
    found: DrawnForm | None = None

    def matches(self, action: str, form: DrawnForm) -> bool:
        """Forms that share an address differ in their hidden fields."""
        return urlsplit(action).path == self.path and all(
            set(values) <= set(self.fields.getlist(name)) for name, values in form.hidden.items()
        )


_drawing: ContextVar[DrawnForm | None] = ContextVar("drawing", default=None)
_select: ContextVar[str] = ContextVar("select")
_sent: ContextVar[SentForm | None] = ContextVar("sent", default=None)


def fingerprint(values: Iterable[str]) -> int:
    """The same for texts that differ only in how a browser ends lines. Zero for an empty field."""
    return crc32("\0".join(values).replace("\r\n", "\n").encode(errors="replace"))


@contextmanager
def looking_for(sent: SentForm) -> Iterator[None]:
    token = _sent.set(sent)
    try:
        yield
    finally:
        _sent.reset(token)


def is_refusing() -> bool:
    """Whether the page is being drawn in answer to a refused form, and so may be shown at another address."""
    return (sent := _sent.get()) is not None and sent.problems is not None


def draw_form(action: str, body: Callable[[], str]) -> tuple[str, DrawnForm]:
    """Draws a form's inside. If it proves to be the refused form, draws it again with what was typed."""
    form = DrawnForm()
    html = _draw(form, body)
    if (sent := _sent.get()) and not sent.found and sent.matches(action, form):
        sent.found = form
        if sent.problems is not None:
            html = _draw(DrawnForm(typed=sent.fields, problems=dict(sent.problems)), body)
    return html, form


def _draw(form: DrawnForm, body: Callable[[], str]) -> str:
    token = _drawing.set(form)
    try:
        return body()
    finally:
        _drawing.reset(token)


def _text(value: object) -> str:
    return "" if value is None else str(value)


def hidden_value(name: str, value: object) -> str:
    if form := _drawing.get():
        form.hidden.setdefault(name, []).append(_text(value))
    return _text(value)


def field_value(name: str, value: object, merges: bool = True) -> str:
    """The text to show in a field: `value`, or what was typed there if the form was refused."""
    if (form := _drawing.get()) is None:
        return _text(value)
    if merges:
        form.values.setdefault(name, []).append(_text(value))
    else:
        form.others.add(name)
    typed = form.typed.getlist(name) if form.typed else ()
    return typed[0] if len(typed) == 1 else _text(value)


def is_chosen(name: str, value: object, chosen: object, is_checkbox: bool = False) -> bool:
    """Whether to tick a box, a radio button or an option: `chosen`, or what was sent if the form was refused."""
    if (form := _drawing.get()) is None:
        return bool(chosen)
    values = form.values.setdefault(name, [])
    if chosen:
        values.append(_text(value))
    if is_checkbox:
        form.checkboxes.add(name)
    return _text(value) in form.typed.getlist(name) if form.typed else bool(chosen)


def draw_select(name: str, options: Callable[[], str]) -> str:
    """Draws the options of a select, each of which needs its name."""
    token = _select.set(name)
    try:
        return options()
    finally:
        _select.reset(token)


def is_selected(value: object, selected: object) -> bool:
    return is_chosen(_select.get(), value, selected)


def problem_with(name: str) -> str:
    """What is wrong with a field of the refused form. Each problem is given once."""
    form = _drawing.get()
    return form.problems.pop(name, "") if form and form.problems else ""


def note_field(field: forms.BoundField) -> str:
    """Tells the form being drawn what is stored for a field of a Django form, which draws its own value."""
    stored, name = field.field.prepare_value(field.initial), field.html_name
    if isinstance(field.field, forms.BooleanField):
        is_chosen(name, "on", stored, is_checkbox=True)
    elif isinstance(field.field, forms.MultipleChoiceField):
        is_chosen(name, "", False, is_checkbox=True)
        for each in stored or ():
            is_chosen(name, each, True, is_checkbox=True)
    else:
        field_value(name, field.value() if field.is_hidden and stored is None else stored)
    return ""
