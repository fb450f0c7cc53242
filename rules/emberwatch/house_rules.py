"""The switches that a GM may set where the book can be read in more than one way."""

from typing import Annotated, Literal

from pydantic import Field

from rules.values import Value, Whole

FurtherLevelXp = Annotated[Whole, Field(ge=1, le=1000)]


class HouseRules(Value):
    # The XP that each level past the tenth takes. Without it, the tenth is the last.
    further_level_xp: FurtherLevelXp | None = None
    spending: Literal["between-sessions", "approval", "free"] = "between-sessions"
    soak_refill: Literal["repair", "fight-end"] = "repair"
    resistance: Literal["flat", "dice"] = "flat"
    defend_lasts: Literal["round", "next-turn"] = "round"
    # Whether a player's hit on an enemy may land with its suggested Soak, or must wait for the GM.
    enemy_hits: Literal["at-once", "gm"] = "at-once"
    # The Rating of a focus that has none of its own.
    magic_rating: Annotated[Whole, Field(ge=0, le=20)] = 2
    control_keep: Literal["lowest", "first"] = "lowest"
    spell_dice: Literal["keep", "sum"] = "keep"
    potency_cap: Annotated[Whole, Field(ge=1, le=30)] | None = None
    starter_talents: bool = True


DEFAULT_RULES = HouseRules()
