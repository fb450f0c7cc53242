"""A hero's choices and present condition. Every total is derived, in figures.py."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberfall.definitions import CALLINGS, FOLK, Calling, CallingKey, Folk, FolkKey, Id, Key, TalentKey, Tally
from rules.emberfall.gear import Item, Legendary
from rules.values import Name, Value, Whole

Player = Literal["you", "game"]
Status = Literal["up", "dying", "stable", "dead"]
StartingStat = Annotated[Whole, Field(ge=0, le=3)]
Breaths = Annotated[Whole, Field(ge=0, le=3)]


class Stats(Value):
    """A hero's four Stats, before the Folk bonus."""

    might: StartingStat
    grace: StartingStat
    wits: StartingStat
    presence: StartingStat


class Condition(Value):
    status: Status = "up"
    # Losses are stored, not what is left, so that a new level raises the current figure with the maximum.
    damage: Tally = 0
    energy_spent: Tally = 0
    holds: Breaths = 0
    slips: Breaths = 0
    # Uses spent of each Knack, trait and skill.
    used: Annotated[dict[Key, Tally], Field(max_length=200)] = {}


class Hero(Value):
    id: Id
    name: Name
    folk: FolkKey
    calling: CallingKey
    stats: Stats
    talents: Annotated[tuple[TalentKey, ...], Field(max_length=12)] = ()
    # Talents that someone in the story taught.
    trained: Annotated[tuple[TalentKey, ...], Field(max_length=12)] = ()
    weapon: Item | None = None
    armor: Item | None = None
    shield: Item | None = None
    spells: Annotated[tuple[Key, ...], Field(max_length=20)] = ()
    skills: Annotated[tuple[Key, ...], Field(max_length=200)] = ()
    played_by: Player = "you"
    condition: Condition = Condition()

    @property
    def its_folk(self) -> Folk:
        return FOLK[self.folk]

    @property
    def its_calling(self) -> Calling:
        return CALLINGS[self.calling]

    @property
    def standing(self) -> bool:
        return self.condition.status == "up"

    @property
    def alive(self) -> bool:
        return self.condition.status != "dead"

    @property
    def has_turns(self) -> bool:
        return self.condition.status in ("up", "dying")

    @property
    def down(self) -> bool:
        return self.alive and not self.standing

    @property
    def gear(self) -> list[Item]:
        return [item for item in (self.weapon, self.armor, self.shield) if item]

    @property
    def legendary(self) -> list[Legendary]:
        return [item.legendary for item in self.gear if item.legendary]

    def has_talent(self, talent: str) -> bool:
        return talent in self.talents or talent in self.trained
