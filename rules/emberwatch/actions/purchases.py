"""Actions that spend XP on ranks, Keep and spell components."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.character import KEEP_TARGETS, Character, ComponentKey, KeepTarget, Score
from rules.emberwatch.definitions import GROWTH, SKILLS, SkillKey
from rules.emberwatch.growth.learning import check_component, check_keep
from rules.emberwatch.growth.levels import rank_price
from rules.emberwatch.magic.components import COMPONENTS
from rules.emberwatch.table import Table
from rules.values import Refusal


class Purchase(Change):
    kind = "purchase"
    price: Annotated[int, Field(ge=0, le=1000)]

    @property
    def what(self) -> str:
        raise NotImplementedError

    @property
    def label(self) -> str:
        return f"Bought {self.what}"

    @property
    def promise(self) -> str:
        return f"{self.what} for {self.price} XP"

    def allowed(self, character: Character) -> bool:
        raise NotImplementedError

    def given_to(self, character: Character) -> Character:
        raise NotImplementedError

    def stands(self, character: Character) -> bool:
        return character.xp_unspent >= self.price and self.allowed(character)

    def apply(self, character: Character) -> Character:
        return self.given_to(character).but(xp_unspent=character.xp_unspent - self.price)


class Buy(Action):
    def quote(self, character: Character) -> Purchase | Refusal:
        """Return the purchase with its price, whether or not the character has the XP."""
        raise NotImplementedError

    def decide(self, character: Character, table: Table) -> Purchase | Refusal:
        purchase = self.quote(character)
        return purchase if isinstance(purchase, Refusal) else check_xp(character, table, purchase) or purchase


def check_xp(character: Character, table: Table, purchase: Purchase) -> Refusal | None:
    free = character.xp_unspent - table.held_xp
    missing = purchase.price - free
    if missing <= 0:
        return None
    held = f" besides the {table.held_xp} held for approval" if table.held_xp else ""
    cost = f"{purchase.what[0].upper()}{purchase.what[1:]} costs {purchase.price} XP and you have {free}{held}"
    return Refusal("not_enough_xp", f"{cost}: {missing} more {'is' if missing == 1 else 'are'} needed.")


class SkillRaised(Purchase):
    type: Literal["skill_raised"] = "skill_raised"
    skill: SkillKey
    rank: Score

    @property
    def what(self) -> str:
        return f"{SKILLS[self.skill].name} {self.rank}"

    def allowed(self, character: Character) -> bool:
        return character.ranks[self.skill] + 1 == self.rank <= GROWTH.max_rank

    def given_to(self, character: Character) -> Character:
        return character.but(ranks=character.ranks | {self.skill: self.rank})


class RaiseSkill(Buy):
    type: Literal["raise_skill"] = "raise_skill"
    skill: SkillKey

    def quote(self, character: Character) -> SkillRaised | Refusal:
        rank = character.ranks[self.skill] + 1
        if rank > GROWTH.max_rank:
            return Refusal("rank_cap", f"{SKILLS[self.skill].name} cannot go past Rank {GROWTH.max_rank}.")
        return SkillRaised(skill=self.skill, rank=rank, price=rank_price(self.skill, rank))


class KeepRaised(Purchase):
    type: Literal["keep_raised"] = "keep_raised"
    target: KeepTarget
    keep: Score

    @property
    def what(self) -> str:
        return f"{KEEP_TARGETS[self.target]} Keep {self.keep}"

    def allowed(self, character: Character) -> bool:
        return character.keep(self.target) + 1 == self.keep and not check_keep(character, self.target, self.keep)

    def given_to(self, character: Character) -> Character:
        return character.but(keeps=character.keeps | {self.target: self.keep})


class RaiseKeep(Buy):
    type: Literal["raise_keep"] = "raise_keep"
    target: KeepTarget

    def quote(self, character: Character) -> KeepRaised | Refusal:
        keep = character.keep(self.target) + 1
        if refusal := check_keep(character, self.target, keep):
            return refusal
        # A Keep that the GM set below the base comes back at the lowest price.
        price = GROWTH.keep_prices[max(keep, min(GROWTH.keep_prices))]
        return KeepRaised(target=self.target, keep=keep, price=price)


class ComponentBought(Purchase):
    type: Literal["component_bought"] = "component_bought"
    component: ComponentKey

    @property
    def what(self) -> str:
        return f"the {COMPONENTS[self.component].title}"

    def allowed(self, character: Character) -> bool:
        return not check_component(character.components, self.component)

    def given_to(self, character: Character) -> Character:
        return character.but(components=(*character.components, self.component))


class BuyComponent(Buy):
    type: Literal["buy_component"] = "buy_component"
    component: ComponentKey

    def quote(self, character: Character) -> ComponentBought | Refusal:
        refusal = check_component(character.components, self.component)
        return refusal or ComponentBought(component=self.component, price=GROWTH.component_price)
