"""The party, which holds all of an Emberfall game's stored state. A lone hero is a party of one."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.emberfall.d20 import LastTest, LogLine
from rules.emberfall.definitions import IF_USED, NUMBERS, Id, Key, ModeKey, Tally, Text, look_up
from rules.emberfall.enemies import MAX_FOES, STARTER_ENEMIES, Enemy
from rules.emberfall.fighting.state import Fight
from rules.emberfall.gear import Item, Stack
from rules.emberfall.hero import Hero
from rules.emberfall.powers import STARTER_SKILLS, STARTER_SPELLS, Skill, Spell
from rules.emberfall.tales.format import TaleRecord, Telling
from rules.values import Line, Name, Value, Whole, refuse

# The most of each of these: kinds of thing in the pack, deeds, and the party's own spells, skills and enemies.
MAX_ROWS = 100
Trade = Literal["market", "smith", "apothecary", "inn"]
Drift = Annotated[Whole, Field(ge=-30, le=100)]


class Switches(Value):
    # The written chapters leave out Last Breath, the Folk traits and three Knacks.
    rules: Literal["full", "chapters"] = "full"
    talents: Annotated[Whole, Field(ge=0, le=12)] = NUMBERS.talents
    starting_gold: Annotated[Whole, Field(ge=0, le=10_000)] = NUMBERS.starting_gold


class Merchant(Value):
    trade: Trade = "market"
    fence: bool = False
    # Percent above or below the usual prices.
    drift: Drift = 0


class Deed(Value):
    name: Name
    title: Name
    hint: Line = ""
    hidden: bool = False
    earned: bool = False

    @property
    def secret(self) -> bool:
        return self.hidden and not self.earned


class Beat(Value):
    """One entry in the party's log: what one action brought about."""

    title: Text
    lines: Annotated[tuple[LogLine, ...], Field(max_length=1000)]
    fight: Id | None = None
    # The Vitality that each member and each foe gained or lost, by id.
    members: Annotated[dict[Id, Whole], Field(max_length=NUMBERS.party_size)] = {}
    foes: Annotated[dict[Id, Whole], Field(max_length=2 * MAX_FOES)] = {}


class Party(Value):
    name: Name
    # The leader first; this is also the order of turns.
    members: Annotated[tuple[Hero, ...], Field(min_length=1, max_length=NUMBERS.party_size)]
    last_member_id: Id = 1
    xp: Tally = 0
    gold: Tally = 0
    pack: Annotated[tuple[Stack, ...], Field(max_length=2 * MAX_ROWS)] = ()
    switches: Switches = Switches()
    difficulty: ModeKey = "normal"
    day: Id = 1
    breathers: Tally = 0
    after_breather: bool = False
    merchant: Merchant = Merchant()
    prices: Annotated[dict[Key, Tally], Field(max_length=MAX_ROWS)] = {}
    deeds: Annotated[dict[Key, Deed], Field(max_length=MAX_ROWS)] = {}
    own_spells: Annotated[dict[Key, Spell], Field(max_length=MAX_ROWS)] = {}
    own_skills: Annotated[dict[Key, Skill], Field(max_length=MAX_ROWS)] = {}
    own_enemies: Annotated[dict[Key, Enemy], Field(max_length=MAX_ROWS)] = {}
    last_test: LastTest | None = None
    # The latest fight, which stays after its end to show the result.
    fight: Fight | None = None
    # The latest few log entries; the ledger has them all.
    log: Annotated[tuple[Beat, ...], Field(max_length=50)] = ()
    tale: Annotated[Telling | None, IF_USED] = None
    # Every tale that the party has begun, by key.
    tales: Annotated[dict[Key, TaleRecord], Field(max_length=MAX_ROWS), IF_USED] = {}

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        ids = [hero.id for hero in self.members]
        if len(set(ids)) < len(ids):
            raise ValueError("two members have the same id")
        if self.stuck:
            raise ValueError("its fight cannot go on with these members and foes")
        return self

    @property
    def stuck(self) -> bool:
        """Whether a fight is on that could not be played further, as after undoing what kept someone standing."""
        if not (fight := self.fighting):
            return False
        takers = [hero.id for hero in self.members if hero.has_turns]
        return not (fight.turn in takers and fight.standing and self.standing)

    @property
    def level(self) -> int:
        return min(NUMBERS.max_level, 1 + self.xp // NUMBERS.xp_per_level)

    @property
    def xp_into_level(self) -> int:
        """The XP earned towards the next level. At the last level it counts as full."""
        return NUMBERS.xp_per_level - (self.xp_to_next_level or 0)

    @property
    def xp_to_next_level(self) -> int | None:
        return self.level * NUMBERS.xp_per_level - self.xp if self.level < NUMBERS.max_level else None

    @property
    def full_rules(self) -> bool:
        return self.switches.rules == "full"

    @property
    def fighting(self) -> Fight | None:
        return self.fight if self.fight and not self.fight.outcome else None

    @property
    def standing(self) -> list[Hero]:
        return [hero for hero in self.members if hero.standing]

    @property
    def living(self) -> list[Hero]:
        return [hero for hero in self.members if hero.alive]

    @property
    def to_replace(self) -> Hero | None:
        """The dead member whose place a recruit would take, if the party is full."""
        full = len(self.members) == NUMBERS.party_size
        return next((hero for hero in self.members if full and not hero.alive), None)

    @property
    def spells(self) -> Mapping[str, Spell]:
        return {**STARTER_SPELLS, **dict(sorted(self.own_spells.items(), key=lambda row: row[1].name))}

    @property
    def skills(self) -> Mapping[str, Skill]:
        return {**STARTER_SKILLS, **dict(sorted(self.own_skills.items(), key=lambda row: row[1].name))}

    @property
    def enemies(self) -> Mapping[str, Enemy]:
        return {**STARTER_ENEMIES, **dict(sorted(self.own_enemies.items(), key=lambda row: row[1].name))}

    @property
    def deeds_in_order(self) -> list[tuple[str, Deed]]:
        return sorted(self.deeds.items(), key=lambda row: (not row[1].earned, row[1].hidden, row[1].name))

    @property
    def breathers_left(self) -> int:
        return max(0, NUMBERS.breathers - self.breathers)

    @property
    def legendary_gear(self) -> list[Item]:
        carried = [*(item for hero in self.members for item in hero.gear), *(stack.item for stack in self.pack)]
        return [item for item in carried if item.legendary]

    def member(self, member_id: int) -> Hero:
        return look_up({hero.id: hero for hero in self.members}, member_id, "party member")

    def with_member(self, hero: Hero) -> Self:
        return self.but(members=tuple(hero if other.id == hero.id else other for other in self.members))

    def require_peace(self, doing: str) -> None:
        if self.fighting:
            refuse("in_fight", f"Finish the fight before you {doing}.")

    def require_gold(self, price: int) -> None:
        if (short := price - self.gold) > 0:
            refuse("gold", f"That costs {price} gold and the purse holds {self.gold}: {short} more is needed.")

    def count(self, key: str) -> int:
        return sum(stack.count for stack in self.pack if stack.item.key == key)

    def packed(self, key: str, count: int = 1) -> Item:
        stack = look_up({stack.item.key: stack for stack in self.pack}, key, "item in the pack called")
        if stack.count < count:
            refuse("too_few", f"The pack holds {stack.count} × {stack.item.name}, not {count}.")
        return stack.item

    def with_item(self, item: Item, count: int = 1) -> Self:
        """The party with more of an item in its pack, or fewer if `count` is negative."""
        stacks = {stack.item.key: stack for stack in self.pack}
        if (left := self.count(item.key) + count) > 0:
            stacks[item.key] = Stack(item=item, count=left)
        else:
            stacks.pop(item.key, None)
        return self.but(pack=tuple(stacks.values()))
