"""The stored part of a fight: who is in it, the phases that initiative sorts them into, and who has acted."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Any, Literal, NamedTuple

from rules.emberwatch.character import Character
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.objects import SceneObject
from rules.emberwatch.dice.records import Record
from rules.emberwatch.dice.roll_plans import Pairing
from rules.emberwatch.magic.lasting import find_lasting
from rules.frozen import frozen
from rules.values import Value

SPRINT_ACTIONS = 2

Stage = Literal["setup", "initiative", "running"]
PhaseKey = Literal["early", "enemies", "late", "last"]
PHASE_NAMES: Mapping[PhaseKey, str] = frozen(
    {
        "early": "Before the enemies",
        "enemies": "Enemies",
        "late": "After the enemies",
        "last": "Second enemy group",
    }
)


class Turn(Value):
    """How far one fighter's turn has got this round."""

    begun: bool = False
    ended: bool = False
    # Whether the turn's end has applied bleeding and counted down Conditions. A reopened turn repeats neither.
    counted: bool = False
    # The counts that were marked by hand, on top of what the roll log and the sheet show.
    actions: int = 0
    reactions: int = 0
    spells: int = 0
    free_actions: int = 0
    sprinting: bool = False
    # The Conditional Action that is held, in the player's words. It is lost when the round ends.
    conditional: str = ""
    # The ids of an enemy's logged attacks, oldest first.
    attacks: tuple[str, ...] = ()

    @property
    def actions_marked(self) -> int:
        """The number of Actions used with no roll: those marked by hand, a Sprint's, and a held one."""
        return self.actions + SPRINT_ACTIONS * self.sprinting + bool(self.conditional)


class Hero(Value):
    """A character's place in the encounter. All else about them is on their sheet."""

    id: str
    initiative: int | None = None
    # The enemy that they last aimed at, and the character whom they last chose to heal.
    target: str = ""
    ally: str = ""


class Phase(NamedTuple):
    """A part of the round, in which its fighters act in any order."""

    key: PhaseKey
    # Ids of heroes and of enemies that are up.
    fighters: list[str]
    group: int | None = None

    @property
    def name(self) -> str:
        return PHASE_NAMES[self.key]


class Encounter(Value):
    """The enemies, the initiative totals and this round's turns. A fighter is a hero or an enemy, by id."""

    stage: Stage = "setup"
    pairing: Pairing | None = None
    round: int = 0
    heroes: tuple[Hero, ...] = ()
    # The characters who have died or left. One whose death is undone gets their place back.
    absent: tuple[Hero, ...] = ()
    enemies: tuple[Enemy, ...] = ()
    # Each enemy group's initiative.
    groups: dict[int, int] = {}
    turns: dict[str, Turn] = {}
    objects: tuple[SceneObject, ...] = ()
    # The roll ids of the Summons whose creature has arrived, so that none brings a second.
    summons: tuple[str, ...] = ()

    def hero(self, hero_id: str | None) -> Hero | None:
        return next((hero for hero in self.heroes if hero.id == hero_id), None)

    def with_returned(self, hero_id: str) -> "Encounter":
        """Return a copy with this character back in the fight, if they were absent."""
        is_absent = any(hero.id == hero_id for hero in self.absent)
        return self.with_party([*(hero.id for hero in self.heroes), hero_id]) if is_absent else self

    def enemy(self, enemy_id: str) -> Enemy | None:
        return next((enemy for enemy in self.enemies if enemy.id == enemy_id), None)

    def object(self, object_id: str) -> SceneObject | None:
        return next((each for each in self.objects if each.id == object_id), None)

    def with_object(self, changed: SceneObject) -> "Encounter":
        return self.but(objects=tuple(changed if each.id == changed.id else each for each in self.objects))

    def without_lapsed_summons(self, casters: Mapping[str, Character]) -> "Encounter":
        """Return a copy without the summoned allies whose caster's Summon has ended."""

        def lapsed(enemy: Enemy) -> bool:
            caster = casters.get(enemy.summoner or "")
            return bool(enemy.spell and caster and not find_lasting(caster.lasting, enemy.spell))

        return self.but(enemies=tuple(each for each in self.enemies if not lapsed(each))) if self.summons else self

    def turn(self, fighter: str) -> Turn:
        return self.turns.get(fighter, Turn())

    def with_turn(self, fighter: str, **changes: Any) -> "Encounter":
        return self.but(turns=self.turns | {fighter: self.turn(fighter).but(**changes)})

    def with_enemy(self, changed: Enemy) -> "Encounter":
        return self.but(enemies=tuple(changed if enemy.id == changed.id else enemy for enemy in self.enemies))

    def with_party(self, ids: Iterable[str]) -> "Encounter":
        """Return a copy with exactly these characters in the fight. A newcomer has no initiative yet."""
        known = {hero.id: hero for hero in (*self.absent, *self.heroes)}
        heroes = tuple(known.pop(each) if each in known else Hero(id=each) for each in ids)
        return self.but(heroes=heroes, absent=tuple(hero for hero in known.values() if hero.initiative is not None))

    def with_initiative(self, hero_id: str, total: int) -> "Encounter":
        return self.but(
            heroes=tuple(each.but(initiative=total) if each.id == hero_id else each for each in self.heroes)
        )

    def with_aim(self, hero_id: str | None, **aim: str) -> "Encounter":
        return self.but(heroes=tuple(each.but(**aim) if each.id == hero_id else each for each in self.heroes))

    def with_group_initiative(self, group: int, total: int) -> "Encounter":
        return self.but(groups=self.groups | {group: total})

    def answered_by(self, hero_id: str, records: Iterable[Record]) -> "Encounter":
        """Set a hero's initiative from the first of `records` that matches the GM's call.

        `records` are the hero's rolls since the call, oldest first.
        """
        hero, pairing = self.hero(hero_id), self.pairing
        if self.stage == "initiative" and pairing and hero and hero.initiative is None:
            for record in records:
                plan = record.plan
                if plan and (plan.kind, plan.skill, plan.instinct) == ("initiative", pairing.skill, pairing.instinct):
                    return self.with_initiative(hero_id, record.total)
        return self

    @property
    def visible_foes(self) -> list[Enemy]:
        """The enemies that are up and that every player knows of."""
        return [each for each in self.enemies if each.shown != "hidden" and each.up and not each.summoner]

    def summoned_by(self, hero_id: str) -> list[Enemy]:
        return [each for each in self.enemies if each.summoner == hero_id]

    def hides_rolls_of(self, enemy: Enemy) -> bool:
        """Whether this enemy's rolls are hidden from players.

        A roll gives away the pool, so players see it only if they see the enemy's figures.
        """
        return enemy.shown != "all" or self.stage == "setup"

    def in_group(self, group: int) -> list[Enemy]:
        return [enemy for enemy in self.enemies if enemy.summoner is None and enemy.group == group]

    def leader_of(self, group: int) -> Enemy | None:
        """The enemy whose default pool rolls the group's initiative."""
        return max(self.in_group(group), key=lambda enemy: (enemy.up, enemy.block.dice, enemy.block.keep), default=None)

    def free_names(self, name: str, *, numbered: bool) -> Iterator[str]:
        """Yield unused names for new enemies: "Wolf", "Wolf 2" and so on."""
        taken = {enemy.name for enemy in self.enemies}
        if not numbered and not taken & {name, f"{name[:195]} 1"}:
            yield name
        numbers = count(2 if name in taken else 1)
        yield from (each for number in numbers if (each := f"{name[:195]} {number}") not in taken)

    @property
    def phases(self) -> list[Phase]:
        """The round's phases, in order.

        Players win ties. Of two enemy groups the higher roll is the one to beat, and the other closes the round.
        """
        groups = sorted((group for group in (1, 2) if self.in_group(group)), key=lambda each: -self.groups.get(each, 0))
        to_beat = self.groups.get(groups[0], 0) if groups else 0
        ranked = sorted(self.heroes, key=lambda hero: -(hero.initiative or 0))
        early = [hero.id for hero in ranked if hero.initiative is not None and hero.initiative >= to_beat]
        late = [hero.id for hero in ranked if hero.id not in early]
        allies = [enemy for enemy in self.enemies if enemy.summoner and enemy.up]
        late += [ally.id for ally in allies if ally.summoner not in early]
        early += [ally.id for ally in allies if ally.summoner in early]

        def enemy_phase(key: PhaseKey, place: int) -> list[Phase]:
            standing = ((group, [each.id for each in self.in_group(group) if each.up]) for group in groups[place:][:1])
            return [Phase(key, fighters, group) for group, fighters in standing]

        phases = [Phase("early", early), *enemy_phase("enemies", 0), Phase("late", late), *enemy_phase("last", 1)]
        return [phase for phase in phases if phase.fighters]

    @property
    def phase(self) -> Phase | None:
        """The current phase: the first in which someone has yet to act. None outside a round, or if all have acted."""
        phases = self.phases if self.stage == "running" else []
        return next((phase for phase in phases if not all(self.turn(each).ended for each in phase.fighters)), None)

    def next_round(self) -> "Encounter":
        return self.but(stage="running", round=self.round + 1, turns={})
