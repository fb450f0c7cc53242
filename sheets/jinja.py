"""Filters and globals for the sheet's templates."""

from characters.growing import may_shift
from common.bounds import by_name
from rules.emberwatch.actions.awards import AwardXp
from rules.emberwatch.actions.conditions import ConditionOrder
from rules.emberwatch.actions.gear import EditItem
from rules.emberwatch.actions.grants import GrantPicks
from rules.emberwatch.actions.lash import ResolveLash
from rules.emberwatch.actions.overrides import AdjustXp
from rules.emberwatch.actions.purchases import ComponentBought, Purchase
from rules.emberwatch.actions.shifts import ShiftOffer
from rules.emberwatch.actions.wealth import Acquire
from rules.emberwatch.actions.wounds import LoseHp, SetTemporarySoak
from rules.emberwatch.combat.aiming import side_of
from rules.emberwatch.growth.gains import gain_from
from rules.emberwatch.magic.components import COMPONENTS
from rules.emberwatch.sheet import Attack, Sheet
from rules.emberwatch.talents.counters import is_ready
from rules.emberwatch.talents.effects import effects_of
from rules.emberwatch.talents.uses import missing_source
from sheets.offers import CHIPS_IN_FULL, aim_of, chip_names, dodge_offer, resist_offer, soak_offer, target_name
from sheets.tabs import section_of, tab_urls
from sheets.taking_back import is_offered


def what_it_does(sheet: Sheet, purchase: Purchase) -> str:
    if isinstance(purchase, ComponentBought):
        return COMPONENTS[purchase.component].help
    gain = gain_from(sheet, purchase)
    return gain.effect[0].upper() + gain.effect[1:] if gain else ""


def in_hand_first(attacks: list[Attack]) -> list[Attack]:
    """Sort attacks: weapons in hand, then bare hands, then stowed weapons."""
    return sorted(attacks, key=lambda one: 1 if one.carried is None else 2 if one.carried.place == "stowed" else 0)


def benefit(offer: dict[str, object]) -> str:
    """Describe the benefit of a stored Devil's Bargain offer."""
    return ShiftOffer.model_validate(offer).benefit


FILTERS = {"benefit": benefit, "in_hand_first": in_hand_first}
GLOBALS = {
    "CHIPS_IN_FULL": CHIPS_IN_FULL,
    "aim_of": aim_of,
    "chip_names": chip_names,
    "dodge_offer": dodge_offer,
    "resist_offer": resist_offer,
    "soak_offer": soak_offer,
    "section_of": section_of,
    "effects_of": effects_of,
    "missing_source": missing_source,
    "talent_is_ready": is_ready,
    "may_shift": may_shift,
    "what_it_does": what_it_does,
    "may_take_back": is_offered,
    "side_of": side_of,
    "target_name": target_name,
    "tab_urls": tab_urls,
    **by_name(Acquire, AdjustXp, AwardXp, ConditionOrder, EditItem, GrantPicks, LoseHp, ResolveLash, SetTemporarySoak),
}
