"""A character as stored: choices made and losses taken, never totals."""

from collections.abc import Container, Iterable, Iterator
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, Field

from rules.emberwatch.combat.conditions import Condition
from rules.emberwatch.combat.wounds import Wounds
from rules.emberwatch.definitions import (
    CORE_SKILLS,
    CREATION,
    GROWTH,
    INSTINCTS,
    MAGIC_SKILLS,
    SIZES,
    SKILLS,
    InstinctKey,
    SizeKey,
    SkillKey,
    listed,
    one_of,
)
from rules.emberwatch.growth.levels import level_at
from rules.emberwatch.house_rules import FurtherLevelXp
from rules.emberwatch.magic.components import COMPONENTS, EFFECTS
from rules.emberwatch.magic.lash import Lash
from rules.emberwatch.magic.lasting import LastingSpell
from rules.emberwatch.modifiers import STATS, Bonus, Modifier
from rules.emberwatch.talents.effects import modifiers_now
from rules.emberwatch.talents.talent import TakenTalent
from rules.emberwatch.wealth.assets import Asset
from rules.emberwatch.wealth.items import CarriedItem, Item
from rules.frozen import frozen
from rules.values import Line, Name, Value

# What has a Keep of its own, by key, with its name.
KEEP_TARGETS = frozen(
    {key: skill.name for key, skill in CORE_SKILLS.items()} | {e.key: e.name for e in EFFECTS.values()}
)
MAX_XP = 10**6

ComponentKey = Annotated[str, one_of(COMPONENTS, "spell component"), listed(COMPONENTS)]
KeepTarget = Annotated[str, one_of(KEEP_TARGETS, "Core skill or Effect"), listed(KEEP_TARGETS)]
Score = Annotated[int, Field(ge=0, le=20)]
Tally = Annotated[int, Field(ge=-MAX_XP, le=MAX_XP)]


def _ordered_as(keys: Iterable[str]) -> AfterValidator:
    """Make a validator that puts a dict's keys in the book's order, which PostgreSQL's JSON does not keep."""
    return AfterValidator(lambda scores: {key: scores[key] for key in keys})


class Grant(Value):
    """A modifier that the GM gave outside the rules."""

    reason: Name
    modifier: Modifier


class Pending(NamedTuple):
    talents: int
    instincts: int
    components: int

    @property
    def total(self) -> int:
        return self.talents + self.instincts + self.components


class Character(Value):
    name: Name
    species: Line
    size: SizeKey
    instincts: Annotated[dict[InstinctKey, Score], Field(min_length=len(INSTINCTS)), _ordered_as(INSTINCTS)]
    ranks: Annotated[dict[SkillKey, Score], Field(min_length=len(SKILLS)), _ordered_as(SKILLS)]
    # The Keeps that differ from the base Keep.
    keeps: dict[KeepTarget, Score] = {}
    components: tuple[ComponentKey, ...] = CREATION.free_components
    talents: tuple[TakenTalent, ...] = ()
    items: tuple[CarriedItem, ...] = ()
    assets: tuple[Asset, ...] = ()
    # The highest id of any item or Asset that has left the sheet.
    last_id: Annotated[int, Field(ge=0, le=10**7)] = 0
    # What the last Resources roll failed to get, until the player forces it or walks away.
    out_of_reach: Item | None = None
    resources: Score = CREATION.resources
    grants: tuple[Grant, ...] = ()

    xp_earned: Tally = 0
    xp_unspent: Tally = 0
    # The table's house rule, copied here so that a ledger replays to the same levels anywhere.
    further_level_xp: FurtherLevelXp | None = None
    # A level reached under an earlier house rule, which today's would not give.
    level_kept: Annotated[int, Field(ge=0, le=MAX_XP)] = 0
    # How many picks of each kind have been made. What a GM grants uses none.
    talent_picks: Tally = 0
    instinct_picks: Tally = 0
    component_picks: Tally = 0
    # The Instinct shifts that a campaign's sessions have allowed and that are not yet used.
    shifts_left: Tally = 0

    wounds: Wounds = Wounds()
    conditions: tuple[Condition, ...] = ()
    lasting: tuple[LastingSpell, ...] = ()
    # The Spell Lashes that the GM has yet to settle.
    lashes: tuple[Lash, ...] = ()
    # The Actions of this round of a tracked fight that left no roll in the log to count, such as a Reload,
    # less those that Talents have given.
    actions_spent: Tally = 0
    # What a Devil's Bargain adds to the next roll.
    bargain_dice: Score = 0
    # By a Talent's key and its counter's name: uses spent, or tokens held.
    counters: dict[Line, dict[Line, Tally]] = {}
    size_approved: bool = False
    retired: bool = False

    def without_reasons(self) -> Self:
        """Return a copy with the GM's reason for each grant hidden, for readers outside the campaign."""
        return self.but(grants=tuple(grant.but(reason="Given by the GM") for grant in self.grants))

    @property
    def level(self) -> int:
        return max(level_at(self.xp_earned, self.further_level_xp), self.level_kept)

    @property
    def magic_ranks(self) -> int:
        return sum(self.ranks[key] for key in MAGIC_SKILLS)

    @property
    def pending(self) -> Pending:
        """The picks that the character has yet to make, leaving out any with nothing left to spend them on."""
        gained = self.level - 1
        room = sum(max(0, GROWTH.max_instinct - value) for value in self.instincts.values())
        return Pending(
            talents=max(0, CREATION.talents + GROWTH.talents_per_level * gained - self.talent_picks),
            instincts=max(0, min(gained - self.instinct_picks, room)),
            components=max(0, min(self.magic_ranks - self.component_picks, len(COMPONENTS) - len(self.components))),
        )

    @property
    def active(self) -> bool:
        """Whether awards, Rests and initiative include this character."""
        return not (self.retired or self.wounds.dead)

    @property
    def size_needs_approval(self) -> bool:
        return SIZES[self.size].allowed != "yes" and not self.size_approved

    def keep(self, target: str) -> int:
        return self.keeps.get(target, GROWTH.base_keep)

    def keep_limit(self, target: str) -> int:
        """Return the highest Keep that the character's ranks allow for a Core skill or an Effect."""
        return self.ranks[target] if target in CORE_SKILLS else max(self.ranks[key] for key in MAGIC_SKILLS)

    def bonuses(self, stats: Container[str] = STATS) -> Iterator[Bonus]:
        """Yield every modifier in force on these stats, except a weapon's bonuses to its own attacks."""
        for taken in self.talents:
            talent = taken.talent
            for modifier in modifiers_now(talent, self.counters.get(talent.key, {})):
                if modifier.stat in stats:
                    key = "" if talent.source == "homebrew" else talent.key
                    yield Bonus(talent.name, modifier.given(taken.choice), key)
        yield from (bonus for bonus in self._other_bonuses() if bonus.modifier.stat in stats)

    def _other_bonuses(self) -> Iterator[Bonus]:
        for carried in self.items:
            if carried.in_use:
                for modifier in carried.modifiers:
                    if not (carried.item.kind == "weapon" and modifier.stat.startswith("attack_")):
                        yield Bonus(carried.name, modifier)
        for condition in self.conditions:
            for modifier in condition.modifiers:
                yield Bonus(condition.name, modifier)
        for grant in self.grants:
            yield Bonus(grant.reason, grant.modifier)
        if self.bargain_dice:
            for stat in ("skill_dice", "attack_dice", "control_dice", "resources_dice"):
                yield Bonus("Devil’s Bargain", Modifier(stat=stat, amount=self.bargain_dice))
