"""One modifier as a row of a form. A single list holds every figure and target, so no pairing can be wrong."""

from typing import Any

from django import forms

from common.bounds import low_high
from compendium.forms.editors import number
from rules.emberwatch.definitions import DAMAGE_TYPES
from rules.emberwatch.modifiers import CHOICE, STATS, Modifier
from rules.values import LONGEST_LINE

DAMAGE_CHOICES = [(key, kind.name) for key, kind in DAMAGE_TYPES.items()]


def _choices(with_choice: bool) -> list[Any]:
    groups = [("Figures and abilities", [(f"{key}:", stat.name) for key, stat in STATS.items() if not stat.targets])]
    for key, stat in STATS.items():
        if stat.targets:
            targets = {"": "any"} if stat.any_target else {}
            targets |= {CHOICE: "the one chosen"} if with_choice else {}
            targets |= {target: row.name for target, row in stat.targets.items()}
            groups.append(
                (stat.name, [(f"{key}:{target}", f"{stat.name}: {name}") for target, name in targets.items()])
            )
    return [("", "No modifier"), *groups]


class _QuickSelect(forms.Select):
    """A Select that renders its options itself.

    Django's renders a template for each, and a page here has a thousand.
    """

    template_name = "compendium/editor/select.html"


class ModifierForm(forms.Form):
    what = forms.ChoiceField(label="Modifier", choices=_choices(False), required=False, widget=_QuickSelect)
    amount = number("By", **low_high(Modifier, "amount"), initial=1)
    damage_type = forms.ChoiceField(label="Damage type", choices=DAMAGE_CHOICES, required=False, widget=_QuickSelect)
    cap = number("To at most", **low_high(Modifier, "cap"))
    when = forms.CharField(
        label="Only when", max_length=LONGEST_LINE, required=False, widget=forms.TextInput({"placeholder": "Always on"})
    )

    def clean(self) -> None:
        row = self.cleaned_data
        stat, _, target = row.get("what", "").partition(":")
        if not stat or self.errors:
            return
        counted = "{amount}" in STATS[stat].wording
        if counted and not row["amount"]:
            self.add_error("amount", "Give a number other than 0.")
        elif stat == "spell_damage" and not row["damage_type"]:
            self.add_error("damage_type", "Choose a damage type.")
        else:
            row["modifier"] = Modifier(
                stat=stat,
                target=target,
                amount=row["amount"] if counted else 1,
                cap=row["cap"] if counted else None,
                when=row["when"],
                damage_type=row["damage_type"] if stat == "spell_damage" else None,
            )


class TalentModifierForm(ModifierForm):
    what = forms.ChoiceField(label="Modifier", choices=_choices(True), required=False, widget=_QuickSelect)


def modifier_row(modifier: Modifier) -> dict[str, Any]:
    return {"what": f"{modifier.stat}:{modifier.target}", **modifier.model_dump(exclude={"stat", "target"})}
