"""Records a form's fields as the macros in templates/ui/components/forms.html draw it.

It lets a refused form come back with what was typed, and tells which fields of a posted form were changed.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from urllib.parse import urlsplit
from zlib import crc32

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.datastructures import MultiValueDict

# The hidden fields that make a form count once, say which of its page's forms it is, and say what it showed to edit.
KEY, NAME, SHOWN = "form_key", "form_name", "form_shown"


@dataclass
class DrawnForm:
    """The fields of one form, with the values that its template gives them."""

    # The path of its action, which one of its buttons may override.
    path: str = ""
    id: str = ""
    # Whether a button posts it, although its own method is GET.
    has_post_button: bool = False
    hidden: dict[str, list[str]] = field(default_factory=dict)
    values: dict[str, list[str]] = field(default_factory=dict)
    # The names of its checkboxes, each of which is changed by itself.
    checkboxes: set[str] = field(default_factory=set)
    # The names of fields that the view compares by itself.
    others: set[str] = field(default_factory=set)
    # For a refused form: what to show in place of `values`, and what is wrong with which field.
    typed: QueryDict | None = None
    problems: dict[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """The value of NAME: a fingerprint of its address, and of its id or else its fields' names.

        It is empty for a form with nothing to fill in.
        """
        if not (self.values or self.others):
            return ""
        # Numbers are left out, so that a form with a row more is still the same form.
        names = (
            [self.id] if self.id else {re.sub(r"\d+", "", each) for each in (*self.hidden, *self.values, *self.others)}
        )
        return str(fingerprint([self.path, *sorted(names)]))

    def shown(self, address: str, autosaves: bool) -> str:
        """Return the JSON for the hidden SHOWN field: the form's page, and a fingerprint of each field as drawn."""
        fields = {name: each if name in self.checkboxes else fingerprint(each) for name, each in self.values.items()}
        return json.dumps({"address": address, "autosaves": autosaves, "fields": fields}, separators=(",", ":"))


@dataclass
class SentForm:
    """A posted form, which is looked for among those of a page as that page is drawn."""

    fields: QueryDict
    # If it was refused: the status of that, and a sentence for each field that is at fault.
    refused_with: int | None = None
    problems: Mapping[str, str] = field(default_factory=dict)
    found: DrawnForm | None = None

    def matches(self, form: DrawnForm) -> bool:
        """Whether a form that is being drawn is the one that was posted.

        Forms that share an address and a name, such as the rows of a list, are told apart by their hidden fields.
        """
        return form.name == self.fields.get(NAME) and all(
            set(values) <= set(self.fields.getlist(name)) for name, values in form.hidden.items()
        )


_drawing: ContextVar[DrawnForm | None] = ContextVar("drawing", default=None)
_select: ContextVar[str] = ContextVar("select")


def fingerprint(values: Iterable[str]) -> int:
    """Return a checksum of a field's values, ignoring how a browser ends lines. It is 0 for an empty field."""
    return crc32("\0".join(values).replace("\r\n", "\n").encode(errors="replace"))


def look_for(request: HttpRequest, sent: SentForm) -> None:
    """Has the form macros look for a posted form on the page that is drawn for this request."""
    vars(request)["sent_form"] = sent


def looked_for(request: HttpRequest) -> SentForm | None:
    return vars(request).get("sent_form")


def draw_form(request: HttpRequest, action: str, form_id: str, body: Callable[[], str]) -> tuple[str, DrawnForm]:
    """Draws a form's inside. If it proves to be the refused form, draws it again with what was typed."""
    form = DrawnForm(urlsplit(action).path, form_id)
    html = _draw(form, body)
    if (sent := looked_for(request)) and not sent.found and sent.matches(form):
        sent.found = form
        if sent.refused_with:
            form.typed = sent.fields
            html = _draw(DrawnForm(typed=form.typed, problems=dict(sent.problems)), body)
    return html, form


def _draw(form: DrawnForm, body: Callable[[], str]) -> str:
    token = _drawing.set(form)
    try:
        return body()
    finally:
        _drawing.reset(token)


def _text(value: object) -> str:
    return "" if value is None else str(value)


def note_post_button() -> str:
    if form := _drawing.get():
        form.has_post_button = True
    return ""


def hidden_value(name: str, value: object) -> str:
    if form := _drawing.get():
        form.hidden.setdefault(name, []).append(_text(value))
    return _text(value)


def field_value(name: str, value: object, merges: bool = True) -> str:
    """The text to show in a field: `value`, or what was typed there if the form was refused."""
    if (form := _drawing.get()) is None:
        return _text(value)
    # Fields that share a name are sent in the order in which they are drawn.
    place = len(form.hidden.get(name, ())) + len(form.values.get(name, ()))
    if merges:
        form.values.setdefault(name, []).append(_text(value))
    else:
        form.others.add(name)
    typed = form.typed.getlist(name) if form.typed else ()
    return typed[place] if place < len(typed) else _text(value)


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
    """Draw a select's options, making the select's name known to `is_selected` meanwhile."""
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
    """Record a Django form field's stored value in the form being drawn. Such a field draws its own value.

    In a refused form, the field is given what was typed.
    """
    stored, name = field.field.prepare_value(field.initial), field.html_name
    if isinstance(field.field, forms.BooleanField):
        is_chosen(name, "on", stored, is_checkbox=True)
    elif isinstance(field.field, forms.MultipleChoiceField):
        is_chosen(name, "", False, is_checkbox=True)
        for each in stored or ():
            is_chosen(name, each, True, is_checkbox=True)
    else:
        field_value(name, field.value() if field.is_hidden and stored is None else stored)
    if (form := _drawing.get()) and form.typed and not field.is_hidden:
        vars(field)["initial"] = field.field.widget.value_from_datadict(form.typed, MultiValueDict(), name)
    return ""
