"""Everything that a character could buy next, with its price or the reason why not."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.emberwatch.actions.purchases import Buy, BuyComponent, Purchase, RaiseKeep, RaiseSkill, check_xp
from rules.emberwatch.character import KEEP_TARGETS, Character
from rules.emberwatch.definitions import CORE_SKILLS, GROWTH, MAGIC_SKILLS, SKILLS
from rules.emberwatch.growth.levels import rank_price
from rules.emberwatch.magic.components import COMPONENTS
from rules.emberwatch.table import Table
from rules.values import Refusal


def _buys_for(skill: str) -> list[RaiseSkill | RaiseKeep]:
    return [RaiseSkill(skill=skill), RaiseKeep(target=skill)] if skill in CORE_SKILLS else [RaiseSkill(skill=skill)]


_SKILL_BUYS = tuple(buy for skill in SKILLS for buy in _buys_for(skill))


class Offer(NamedTuple):
    action: Buy
    # None when it is not for sale at any price.
    purchase: Purchase | None
    refusal: Refusal | None

    @property
    def what(self) -> str:
        if self.purchase:
            return self.purchase.what.removeprefix("the ")
        match self.action:
            case RaiseKeep(target=target):
                return f"{KEEP_TARGETS[target]} Keep"
            case BuyComponent(component=key):
                return COMPONENTS[key].title
        return ""

    @property
    def key(self) -> str:
        """An id for the offer that stays the same from one rank to the next."""
        return "-".join(value for _, value in self.action if isinstance(value, str)).replace(":", "-")


def offer(action: Buy, character: Character, table: Table) -> Offer:
    quote = action.quote(character)
    if isinstance(quote, Refusal):
        return Offer(action, None, quote)
    return Offer(action, quote, check_xp(character, table, quote))


def skills_for_sale(character: Character, table: Table, *, everything: bool = True, also: object = None) -> list[Offer]:
    """List the next rank of every skill and the next Keep of every Core skill, but for those at the limit.

    Without `everything`, it spares the work of quoting what costs more than the character has, except for `also`.
    """

    def price(buy: RaiseSkill | RaiseKeep) -> int:
        if isinstance(buy, RaiseKeep):
            return min(GROWTH.keep_prices.values())
        return rank_price(buy.skill, character.ranks[buy.skill] + 1)

    buys = (buy for buy in _SKILL_BUYS if everything or price(buy) <= character.xp_unspent or buy == also)
    return _for_sale(buys, character, table)


def magic_for_sale(character: Character, table: Table) -> list[Offer]:
    """List the next Keep of every known Effect, and then the components that are not yet known."""
    keeps = [RaiseKeep(target=key) for key in KEEP_TARGETS if key in character.components]
    unknown = [BuyComponent(component=key) for key in COMPONENTS if key not in character.components]
    return _for_sale([*keeps, *unknown], character, table)


def _for_sale(actions: Iterable[Buy], character: Character, table: Table) -> list[Offer]:
    offers = (offer(action, character, table) for action in actions)
    return [each for each in offers if not (each.refusal and each.refusal.code in ("rank_cap", "keep_cap"))]


def gives_health(buy: Buy) -> bool:
    return isinstance(buy, RaiseSkill) and buy.skill == "fortitude"


def gives_magic(buy: Buy) -> bool:
    """Whether a purchase brings a spell component, or a pick of one."""
    return isinstance(buy, BuyComponent) or (isinstance(buy, RaiseSkill) and buy.skill in MAGIC_SKILLS)
