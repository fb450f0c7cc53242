from itertools import groupby
from typing import Any

from django import forms

from common.bounds import low_high
from compendium.forms.editors import Data, Editor, filled, number, rows
from compendium.forms.modifiers import DAMAGE_CHOICES, ModifierForm, modifier_row
from compendium.keys import key_for
from rules.emberwatch.definitions import MARTIAL_SKILLS
from rules.emberwatch.wealth.items import TAG_HELP, HiddenProperty, Item
from rules.values import LONGEST_LINE, LONGEST_PROSE

# To the rules, a focus is a weapon with the Foci tag.
KINDS = {
    "weapon": "Weapon",
    "focus": "Focus",
    "armor": "Armor",
    "shield": "Shield",
    "kit": "Kit",
    "tool": "Tool",
    "magic": "Magic item",
    "personal": "Personal item",
}
_WEAPONS_ONLY = {"skill", "dice", "keep", "range_feet", "damage_type", "tags", "magic_rating"}


class GearForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_LINE)
    kind = forms.ChoiceField(choices=KINDS.items())
    description = forms.CharField(max_length=LONGEST_PROSE, required=False, widget=forms.Textarea({"rows": 3}))
    cost = number("Cost", **low_high(Item, "cost"))
    max_cost = number("Cost up to", **low_high(Item, "max_cost"))
    soak = number("Soak boxes", **low_high(Item, "soak"))
    uses = number("Uses or charges", **low_high(Item, "uses"))
    skill = forms.ChoiceField(
        choices=[(key, skill.name) for key, skill in MARTIAL_SKILLS.items()], required=False, initial="melee"
    )
    dice = number("Dice", **low_high(Item, "dice"), initial=3)
    keep = number("Keep", **low_high(Item, "keep"), initial=3)
    range_feet = number("Range in feet", **low_high(Item, "range_feet"))
    damage_type = forms.ChoiceField(choices=[("", "Usual"), *DAMAGE_CHOICES], required=False)
    magic_rating = number("Magic Rating", **low_high(Item, "magic_rating"), help_text="Empty: the table’s default.")
    tags = forms.MultipleChoiceField(
        choices=[(tag, "2H" if tag == "2h" else tag.title()) for tag in TAG_HELP if tag != "foci"],
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "cluster"}),
    )

    def clean_description(self) -> str:
        return str(self.cleaned_data["description"]).replace("\r\n", "\n")


class HiddenForm(ModifierForm):
    text = forms.CharField(
        label="Hidden property",
        max_length=LONGEST_LINE,
        required=False,
        widget=forms.TextInput({"placeholder": "What Identify reveals"}),
    )


class GearEditor(Editor[Item]):
    """The editor for an item.

    The item's key matches none in any library, so a one-off item is never offered an update.
    """

    def __init__(self, data: Data = None, item: Item | None = None, *, with_hidden: bool = True) -> None:
        initial = item.model_dump() if item else {}
        if item and item.is_focus:
            initial |= {"kind": "focus", "tags": [tag for tag in item.tags if tag != "foci"]}
        self.form = GearForm(data, initial=initial)
        self.modifiers = rows(ModifierForm, "modifiers", data, [*map(modifier_row, item.modifiers if item else ())], 20)
        self._unseen = item.hidden if item else ()
        self.hidden = rows(HiddenForm, "hidden", data, _hidden_rows(self._unseen), most=40) if with_hidden else None
        self.formsets = [self.modifiers] if self.hidden is None else [self.modifiers, self.hidden]

    def build(self) -> Item:
        fields = {name: value for name, value in self.form.cleaned_data.items() if value not in (None, "")}
        if fields["kind"] == "focus":
            fields |= {"kind": "weapon", "tags": sorted({*fields["tags"], "foci"})}
        else:
            dropped = {"magic_rating"} if fields["kind"] == "weapon" else _WEAPONS_ONLY
            fields = {name: value for name, value in fields.items() if name not in dropped}
        return Item(
            **fields,
            key=f"one-off:{key_for(fields['name'])}",
            modifiers=tuple(row["modifier"] for row in filled(self.modifiers, "modifier")),
            hidden=self._unseen if self.hidden is None else _hidden_properties(filled(self.hidden, "text")),
        )


def _hidden_rows(hidden: tuple[HiddenProperty, ...]) -> list[dict[str, Any]]:
    return [{"text": each.text, **row} for each in hidden for row in [*map(modifier_row, each.modifiers)] or [{}]]


def _hidden_properties(rows: list[dict[str, Any]]) -> tuple[HiddenProperty, ...]:
    """Build hidden properties from form rows.

    Consecutive rows with the same text are one property with several modifiers.
    """
    return tuple(
        HiddenProperty(text=text, modifiers=tuple(row["modifier"] for row in run if "modifier" in row))
        for text, run in groupby(rows, key=lambda row: row["text"])
    )
