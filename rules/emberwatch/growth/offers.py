"""Everything that a character could buy next, with its price or the reason why not."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.emberwatch.actions.purchases import Buy, BuyComponent, Purchase, RaiseKeep, RaiseSkill, check_xp
from rules.emberwatch.character import KEEP_TARGETS, Character
from rules.emberwatch.definitions import CORE_SKILLS, SKILLS
from rules.emberwatch.magic.components import COMPONENTS
from rules.emberwatch.table import Table
from rules.values import Refusal

_SKILL_BUYS = tuple(
    buy for key in SKILLS for buy in (RaiseSkill(skill=key), *([RaiseKeep(target=key)] if key in CORE_SKILLS else []))
)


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
        """A name for it that stays the same from one rank to the next."""
        return "-".join(value for _, value in self.action if isinstance(value, str)).replace(":", "-")


def offer(action: Buy, character: Character, table: Table) -> Offer:
    quote = action.quote(character)
    if isinstance(quote, Refusal):
        return Offer(action, None, quote)
    return Offer(action, quote, check_xp(character, table, quote))


def skills_for_sale(character: Character, table: Table) -> list[Offer]:
    """List the next rank of every skill and the next Keep of every Core skill, but for those at the limit."""
    return _for_sale(_SKILL_BUYS, character, table)


def magic_for_sale(character: Character, table: Table) -> list[Offer]:
    """List the next Keep of every known Effect, and then the components that are not yet known."""
    keeps = [RaiseKeep(target=key) for key in KEEP_TARGETS if key in character.components]
    unknown = [BuyComponent(component=key) for key in COMPONENTS if key not in character.components]
    return _for_sale([*keeps, *unknown], character, table)


def _for_sale(actions: Iterable[Buy], character: Character, table: Table) -> list[Offer]:
    offers = (offer(action, character, table) for action in actions)
    return [each for each in offers if not (each.refusal and each.refusal.code in ("rank_cap", "keep_cap"))]
