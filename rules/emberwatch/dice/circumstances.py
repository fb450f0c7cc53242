"""A roll's circumstances: Advantage, and the situational bonuses of Talents and gear."""

import re
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.emberwatch.dice.pools import ADVANTAGES, MAX_ADVANTAGE, MIN_ADVANTAGE, Pool, check_pool_size, net_advantage
from rules.emberwatch.figures import Recipe
from rules.emberwatch.modifiers import Bonus
from rules.emberwatch.talents.effects import drawn_on
from rules.values import Refusal, Whole

Advantage = Annotated[Whole, Field(ge=MIN_ADVANTAGE, le=MAX_ADVANTAGE)]
ToggleKeys = Annotated[tuple[Annotated[str, Field(max_length=220)], ...], Field(max_length=100)]
NET_ADVANTAGE = "Net Advantage"


class Toggle(NamedTuple):
    """A situational bonus that a player can switch on: all that one source gives in one situation."""

    source: str
    when: str
    bonuses: list[Bonus]

    @property
    def gives(self) -> str:
        return ", ".join(bonus.modifier.but(when="").text for bonus in self.bonuses)


def toggles_of(recipe: Recipe) -> dict[str, Toggle]:
    found: dict[tuple[str, str], Toggle] = {}
    for bonus in recipe.toggles:
        situation = (bonus.source, bonus.modifier.when)
        found.setdefault(situation, Toggle(*situation, [])).bonuses.append(bonus)
    keyed: dict[str, Toggle] = {}
    for place, toggle in enumerate(found.values(), start=1):
        key = "-".join(re.findall(r"\w+", toggle.source.lower()))
        keyed[key if key and key not in keyed else f"{key}--{place}"] = toggle
    return keyed


def in_circumstances(recipe: Recipe, toggles: tuple[str, ...], *advantages: int) -> Recipe | Refusal:
    """Add the chosen toggles to a recipe, and the net Advantage, which is capped apart from them."""
    offered = toggles_of(recipe)
    for key in toggles:
        # A Talent that was readied is in the pool already.
        if key not in offered and key not in drawn_on(recipe.counted):
            return Refusal(
                "unknown_toggle", f"This roll has no bonus called {key!r}: it has {', '.join(offered) or 'none'}."
            )
    recipe = recipe.with_bonuses(bonus for key in offered if key in toggles for bonus in offered[key].bonuses)
    net = net_advantage(*advantages)
    name = next((name for name, dice in ADVANTAGES.items() if dice == net), NET_ADVANTAGE)
    recipe = recipe.plus_dice(name, net)
    return check_pool_size(recipe.dice_rolled) or recipe


def advantage_in(recipe: Recipe) -> int:
    """The dice of Advantage that `in_circumstances` added."""
    return sum(dice for name, dice in recipe.dice.parts if name in ADVANTAGES or name == NET_ADVANTAGE)


def makeup(recipe: Recipe, pool: Pool) -> str:
    words = f"{pool}: {recipe.dice.at_least(1).arithmetic}"
    if len(recipe.keep.parts) == 1:
        return words
    return f"{words}; Keep from {recipe.keep.at_least(1).arithmetic.removeprefix('Keep ')}"
