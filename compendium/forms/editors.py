"""The base of the Talent and gear editors: a form with formsets under it, which together build one entry."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic

from django import forms
from django.forms import BaseFormSet
from pydantic import ValidationError

from common.problems import refusals_from
from compendium.kinds import Thing
from rules.values import Refused

Data = Mapping[str, Any] | None
# The stylesheet shows one empty row at a time, so adding a row needs no script and no request.
EMPTY_ROWS = 4


def rows(form: type[forms.Form], prefix: str, data: Data, initial: Sequence[Any], most: int) -> BaseFormSet[Any]:
    formset = forms.formset_factory(
        form, extra=EMPTY_ROWS, max_num=most, absolute_max=most + EMPTY_ROWS, validate_max=True
    )
    return formset(data, prefix=prefix, initial=list(initial))


def filled(formset: BaseFormSet[Any], field: str) -> list[dict[str, Any]]:
    """Return the formset's rows that have `field` filled in. Emptying that field is how a user removes a row."""
    return [form.cleaned_data for form in formset if form.cleaned_data.get(field)]


def number(label: str, low: int, high: int, help_text: str = "", initial: int | None = None) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=low, max_value=high, required=False, help_text=help_text, initial=initial
    )


class Editor(Generic[Thing]):
    form: forms.Form
    formsets: Sequence[BaseFormSet[Any]]
    # Set by `is_valid`.
    value: Thing

    def build(self) -> Thing:
        raise NotImplementedError

    def is_valid(self) -> bool:
        if not all([self.form.is_valid(), *(formset.is_valid() for formset in self.formsets)]):
            return False
        try:
            self.value = self.build()
        except ValidationError as error:
            self.refuse(Refused(*refusals_from(error, whole="It")))
            return False
        return True

    def refuse(self, refused: Refused) -> None:
        self.form.add_error(None, [refusal.message for refusal in refused.refusals])
