"""Saving only the fields that a person changed, so that two tabs on one form do not undo each other's work."""

from dataclasses import dataclass

from django.http import HttpRequest, QueryDict
from pydantic import BaseModel, ValidationError

from common.drawn_forms import SHOWN, DrawnForm, SentForm, fingerprint
from common.redrawing import draw_page


class _Shown(BaseModel):
    address: str
    autosaves: bool
    # A fingerprint of each field's text or, for checkboxes, those that were ticked.
    fields: dict[str, int | list[str]]


@dataclass(frozen=True)
class Edit:
    """A posted form that edits something stored."""

    # The fields that the user changed, merged with what is stored now.
    fields: QueryDict
    # The form as it would be drawn now.
    current: DrawnForm
    autosaves: bool

    def without(self, names: set[str]) -> QueryDict:
        """Return the posted fields with those in `names` put back to their stored values, and no pressed button."""
        kept = self.current.hidden.keys() | self.current.values.keys() | self.current.others
        fields = QueryDict(mutable=True)
        for name in kept:
            _set(fields, name, self.current.values.get(name, []) if name in names else self.fields.getlist(name))
        return fields


def posted_edit(request: HttpRequest) -> Edit | None:
    """Merge the fields that the user changed in a posted form with what is stored now.

    Return None if the form does not say what it showed, or is no longer on its page.
    """
    try:
        shown = _Shown.model_validate_json(request.POST.get(SHOWN, ""))
    except ValidationError:
        return None
    sent = SentForm(request.POST)
    draw_page(request, shown.address, "main", to_find=sent)
    if sent.found is None:
        return None
    fields = request.POST.copy()
    for name, now in sent.found.values.items():
        posted, then = fields.getlist(name), shown.fields.get(name, 0)
        if isinstance(then, list):
            ticked = [value for value in posted if value not in then and value not in now]
            _set(fields, name, [value for value in now if value in posted or value not in then] + ticked)
        elif fingerprint(posted) == then:
            _set(fields, name, now)
    return Edit(fields, sent.found, shown.autosaves)


def _set(fields: QueryDict, name: str, values: list[str]) -> None:
    if values:
        fields.setlist(name, values)
    else:
        fields.pop(name, None)
