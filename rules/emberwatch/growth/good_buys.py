"""A few purchases that suit one character, each with its reason."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.emberwatch.actions.purchases import KeepRaised, SkillRaised
from rules.emberwatch.definitions import CORE_SKILLS, PLAY
from rules.emberwatch.dice.odds import odds
from rules.emberwatch.growth.gains import gain_from, strongest_magic
from rules.emberwatch.growth.offers import Offer
from rules.emberwatch.sheet import Sheet

MOST_GOOD_BUYS = 4
# A Core skill of this rank or more is one that the character is known for.
STRONG_RANK = 3


class GoodBuy(NamedTuple):
    offer: Offer
    why: str


def good_buys(sheet: Sheet, affordable: Sequence[Offer]) -> list[GoodBuy]:
    """Choose among the offers: magic, weapon and best skills first, then health and weak spots."""
    chosen: dict[object, GoodBuy] = {}
    for offer, why in _candidates(sheet, affordable) if affordable else ():
        if offer:
            chosen.setdefault(offer.action, GoodBuy(offer, why))
        if len(chosen) == MOST_GOOD_BUYS:
            break
    return list(chosen.values())


def _candidates(sheet: Sheet, affordable: Sequence[Offer]) -> Iterator[tuple[Offer | None, str]]:
    character = sheet.character
    ranks = {each.purchase.skill: each for each in affordable if isinstance(each.purchase, SkillRaised)}
    core = [(key, each) for key, each in ranks.items() if key in CORE_SKILLS]
    core += [(each.purchase.target, each) for each in affordable if isinstance(each.purchase, KeepRaised)]

    def worth(offer: Offer) -> float:
        gain = gain_from(sheet, offer.purchase)
        return gain.chance_per_xp if gain else 0

    def best_of(*, strong: bool) -> Offer | None:
        offers = [each for key, each in core if (character.ranks.get(key, 0) >= STRONG_RANK) == strong]
        return max(offers, key=worth, default=None)

    if character.magic_ranks:
        yield ranks.get(strongest_magic(character)), "Your strongest magic, and a free component"
    yield ranks.get(max(sheet.attacks, key=lambda each: odds(each.recipe.pool).mean).skill.key), "Your best attack"
    yield best_of(strong=True), "Builds on a strength"
    yield ranks.get("fortitude"), f"{PLAY.hp_per_point} more HP and a Soak box"
    yield best_of(strong=False), "Mends a weak spot cheaply"
