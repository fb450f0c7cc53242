from collections.abc import Mapping
from typing import Any

from django import forms

from common.bounds import bounds, low_high
from compendium.forms.editors import Data, Editor, filled, number, rows
from compendium.forms.modifiers import TalentModifierForm, modifier_row
from compendium.keys import key_for, name_from
from compendium.kinds import Card
from compendium.reading.fields import split_requires, split_tags
from compendium.search import prerequisite_names
from rules.emberwatch.growth.differences import CHOICE_NAMES, RESET_NAMES
from rules.emberwatch.talents.prerequisites import from_words, talent_keys
from rules.emberwatch.talents.talent import Counter, Talent
from rules.values import LONGEST_LINE, LONGEST_PROSE

TYPES = ("species", "non-combat", "passive", "action", "reaction")


class TalentForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_LINE)
    types = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple({"class": "cluster"}))
    description = forms.CharField(max_length=LONGEST_PROSE, required=False, widget=forms.Textarea({"rows": 4}))
    tags = forms.CharField(max_length=6100, required=False, help_text="With commas between them.")
    suits = forms.CharField(
        label="Suits these animals",
        max_length=6100,
        required=False,
        help_text="The builder suggests it to them: otter, beaver.",
    )
    requires = forms.CharField(
        label="Prerequisites",
        max_length=6100,
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="One a line: another Talent, “Level 3”, “Sneak 4”, or “Armored or Aquatic”.",
    )
    max_times = forms.IntegerField(
        label="Times it can be taken", min_value=1, max_value=bounds(Talent, "max_times")["max"], initial=1
    )
    choice = forms.ChoiceField(
        label="Chosen when taking it", choices=[("", "Nothing"), *CHOICE_NAMES.items()], required=False
    )
    choice_changes_at_rest = forms.BooleanField(label="The choice can change at a Rest", required=False)

    def __init__(self, data: Data, talent: Talent | None, known: Mapping[str, Card]) -> None:
        initial: dict[str, Any] = {}
        self._keys = {card.name.casefold(): key for key, card in known.items()}
        if talent:
            requires = prerequisite_names(talent, known)
            # An imported Talent may need one that has not been brought in yet.
            self._keys |= {name_from(key).casefold(): key for key in talent_keys(talent.requires) if key not in known}
            lists = {"tags": ", ".join(talent.tags), "suits": ", ".join(talent.suits), "requires": "\n".join(requires)}
            initial = talent.model_dump() | lists
        self._known = known
        super().__init__(data, initial=initial)
        types = dict.fromkeys((*TYPES, *initial.get("types", ())))
        self.fields["types"].choices = [(key, key.title()) for key in types]  # type: ignore[attr-defined]

    def clean_description(self) -> str:
        return str(self.cleaned_data["description"]).replace("\r\n", "\n")

    def clean_tags(self) -> tuple[str, ...]:
        return split_tags(self.cleaned_data["tags"])

    def clean_suits(self) -> tuple[str, ...]:
        return split_tags(self.cleaned_data["suits"])

    def clean_requires(self) -> tuple[str, ...]:
        def key_of(name: str) -> str:
            key = self._keys.get(name.casefold()) or key_for(name)
            if name.casefold() not in self._keys and key not in self._known:
                raise forms.ValidationError(f"There is no Talent called “{name}”. Check the name, or add it first.")
            return key

        lines = self.cleaned_data["requires"].splitlines()
        needs = (need for line in lines for need in split_requires(line.strip(), self._keys))
        return tuple(dict.fromkeys(from_words(need, self._keys, key_of) for need in needs))


class CounterForm(forms.Form):
    name = forms.CharField(
        label="Counter",
        max_length=LONGEST_LINE,
        required=False,
        widget=forms.TextInput({"placeholder": "Uses, Rage tokens…"}),
    )
    maximum = number("How many", **low_high(Counter, "maximum"))
    cost = number("One use takes", **low_high(Counter, "cost"), initial=1)
    resets = forms.ChoiceField(label="Reset", choices=RESET_NAMES.items(), required=False)


class TalentEditor(Editor[Talent]):
    def __init__(self, data: Data, talent: Talent | None, known: Mapping[str, Card]) -> None:
        self.form = TalentForm(data, talent, known)
        modifiers, counters = (talent.modifiers, talent.counters) if talent else ((), ())
        self.modifiers = rows(TalentModifierForm, "modifiers", data, [*map(modifier_row, modifiers)], most=20)
        self.counters = rows(CounterForm, "counters", data, [counter.model_dump() for counter in counters], most=5)
        self.formsets = self.modifiers, self.counters

    def build(self) -> Talent:
        fields = self.form.cleaned_data
        counters = ({name: value for name, value in row.items() if value} for row in filled(self.counters, "name"))
        return Talent(
            **fields | {"choice": fields["choice"] or None},
            key=key_for(fields["name"]),
            modifiers=tuple(row["modifier"] for row in filled(self.modifiers, "modifier")),
            counters=tuple(Counter(**row) for row in counters),
        )
