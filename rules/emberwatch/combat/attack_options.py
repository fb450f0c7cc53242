"""The choices that a weapon gives its wielder: two hands, a range band, a long throw."""

from collections.abc import Mapping

from rules.emberwatch.dice.pools import DICE_TABLES
from rules.emberwatch.sheet import Attack, Sheet
from rules.values import Refusal

BAND_FEET: Mapping[str, int] = DICE_TABLES["bands"]
BANDS = (*BAND_FEET, "sight")
ATTACK_NUMBERS: Mapping[str, int] = DICE_TABLES["attacks"]


def find_attack(sheet: Sheet, key: str) -> Attack | None:
    return next((attack for attack in sheet.attacks if key in (attack.key, attack.weapon)), None)


def is_thrown(attack: Attack) -> bool:
    return attack.skill.key == "thrown"


def may_be_from_afar(attack: Attack) -> bool:
    """Whether an attack can be made from a distance, so that cover can count.

    A wand's attack can, though the chart gives it no Range.
    """
    return attack.skill.key in ("ranged", "thrown", "magical") or bool(band_penalties(attack))


def melee_tags(attack: Attack) -> tuple[str, ...]:
    carried = attack.carried
    return carried.item.tags if carried and not (is_thrown(attack) or carried.item.range_feet) else ()


def band_penalties(attack: Attack) -> dict[str, int]:
    """Return the dice lost in each range band. Only a weapon with a Range of its own has any bands."""
    feet = attack.carried.item.range_feet if attack.carried and not is_thrown(attack) else None
    if feet is None:
        return {}
    own = sum(feet > reach for reach in BAND_FEET.values())
    return {band: ATTACK_NUMBERS["dice_per_band"] * max(0, place - own) for place, band in enumerate(BANDS)}


def check_two_hands(sheet: Sheet, attack: Attack) -> Refusal | None:
    if "option" not in melee_tags(attack):
        return Refusal("no_option", "Only an Option weapon gains from a second hand, and not when it is thrown.")
    held = [each for each in sheet.character.items if each.place == "hand" and each != attack.carried]
    if held:
        return Refusal("hands_full", f"Both hands are needed, so stow the {held[0].name} first.")
    return None
