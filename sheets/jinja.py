"""Filters and globals for the sheet's templates."""

from rules.emberwatch.actions.shifts import ShiftOffer
from rules.emberwatch.combat.aiming import side_of
from rules.emberwatch.growth.gains import Gain, keep_gain, rank_gain
from rules.emberwatch.sheet import Attack
from rules.values import Refusal
from sheets.offers import CHIPS_IN_FULL, aim_of, chip_names, dodge_offer, soak_offer, target_name
from sheets.slips import is_offered
from sheets.tabs import section_of, tab_urls


def effect_of(gain: Gain | Refusal) -> str:
    """What a purchase would do to the odds, as the start of a sentence."""
    return "" if isinstance(gain, Refusal) else gain.effect[0].upper() + gain.effect[1:]


def in_hand_first(attacks: list[Attack]) -> list[Attack]:
    """Weapons in hand, then bare hands, then whatever would have to be drawn."""
    return sorted(attacks, key=lambda one: 1 if one.carried is None else 2 if one.carried.place == "stowed" else 0)


def benefit(offer: dict[str, object]) -> str:
    """All that a stored offer of a Devil's Bargain brings, in words."""
    return ShiftOffer.model_validate(offer).benefit


FILTERS = {"benefit": benefit, "effect_of": effect_of, "in_hand_first": in_hand_first}
GLOBALS = {
    "CHIPS_IN_FULL": CHIPS_IN_FULL,
    "aim_of": aim_of,
    "chip_names": chip_names,
    "dodge_offer": dodge_offer,
    "soak_offer": soak_offer,
    "section_of": section_of,
    "keep_gain": keep_gain,
    "rank_gain": rank_gain,
    "may_take_back": is_offered,
    "side_of": side_of,
    "target_name": target_name,
    "tab_urls": tab_urls,
}
