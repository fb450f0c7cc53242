"""The planner's goals, and parsing one from a player's words."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.character import KEEP_TARGETS, Character, ComponentKey, KeepTarget
from rules.emberwatch.definitions import GROWTH, SKILLS, SkillKey
from rules.emberwatch.magic.components import COMPONENTS
from rules.values import Line, Name, Value, Whole


class RankGoal(Value):
    kind: Literal["rank"] = "rank"
    skill: SkillKey
    rank: Annotated[Whole, Field(ge=1, le=GROWTH.max_rank)]

    @property
    def key(self) -> str:
        """The goal's identity: a new goal replaces the one with the same key."""
        return f"rank:{self.skill}"

    @property
    def label(self) -> str:
        return f"{SKILLS[self.skill].name} {self.rank}"

    def met_by(self, character: Character) -> bool:
        return character.ranks[self.skill] >= self.rank


class KeepGoal(Value):
    kind: Literal["keep"] = "keep"
    target: KeepTarget
    keep: Annotated[Whole, Field(gt=GROWTH.base_keep, le=GROWTH.max_keep)]

    @property
    def key(self) -> str:
        return f"keep:{self.target}"

    @property
    def label(self) -> str:
        return f"{KEEP_TARGETS[self.target]} Keep {self.keep}"

    def met_by(self, character: Character) -> bool:
        return character.keep(self.target) >= self.keep


class ComponentGoal(Value):
    kind: Literal["component"] = "component"
    component: ComponentKey

    @property
    def key(self) -> str:
        return self.component

    @property
    def label(self) -> str:
        return COMPONENTS[self.component].title

    def met_by(self, character: Character) -> bool:
        return self.component in character.components


class TalentGoal(Value):
    kind: Literal["talent"] = "talent"
    talent: Name
    choice: Line | None = None
    # Both are filled in as the goal is set: the name, and how many copies meet it.
    name: Line = ""
    times: Annotated[Whole, Field(ge=1, le=99)] = 1

    @property
    def key(self) -> str:
        return f"talent:{self.talent}"

    @property
    def label(self) -> str:
        return (self.name or self.talent) + (f" × {self.times}" if self.times > 1 else "")

    def met_by(self, character: Character) -> bool:
        return times_taken(character, self.talent) >= self.times


Goal = Annotated[RankGoal | KeepGoal | ComponentGoal | TalentGoal, Field(discriminator="kind")]


def times_taken(character: Character, key: str) -> int:
    return sum(taken.talent.key == key for taken in character.talents)


def _priced_goals() -> Iterator[Goal]:
    for key in SKILLS:
        yield from (RankGoal(skill=key, rank=rank) for rank in range(1, GROWTH.max_rank + 1))
    for key in KEEP_TARGETS:
        yield from (KeepGoal(target=key, keep=keep) for keep in GROWTH.keep_prices)
    yield from (ComponentGoal(component=key) for key in COMPONENTS)


def _plain(text: str) -> str:
    return " ".join(word for word in re.findall(r"\w+", text.casefold()) if word not in ("the", "rank", "to"))


PRICED_GOALS = tuple(_priced_goals())
_NAMES = [component.name for component in COMPONENTS.values()]
_BY_WORDS: dict[str, Goal] = {_plain(goal.label): goal for goal in PRICED_GOALS} | {
    _plain(component.name): ComponentGoal(component=key)
    for key, component in COMPONENTS.items()
    if _NAMES.count(component.name) == 1
}


def priced_goal(text: str) -> Goal | None:
    """Parse a goal such as “Sneak Keep 5”, “Primacy rank 4” or “the Far Range”, or return None."""
    return _BY_WORDS.get(_plain(text))
