"""A character's contest with an enemy's own pool, and the markers on enemies that record such outcomes."""

from typing import Literal

from rules.emberwatch.actions.markers import check_marked, hold_on
from rules.emberwatch.combat.acting import check_can_act, check_conscious
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.enemies import Enemy, RollOptions
from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.hits import check_alive
from rules.emberwatch.combat.landings import LANDINGS_REMEMBERED, Landing
from rules.emberwatch.combat.maneuvers import MANEUVERS, ManeuverKey
from rules.emberwatch.combat.markers import Marker
from rules.emberwatch.combat.orders import EnemyOrder
from rules.emberwatch.combat.orders.roster import BodilyOrder
from rules.emberwatch.combat.orders.strikes import ROLLS_REMEMBERED
from rules.emberwatch.definitions import InstinctKey, SkillKey
from rules.emberwatch.dice.circumstances import toggles_of
from rules.emberwatch.dice.pools import Total
from rules.emberwatch.dice.roll_plans import RollPlan, prepare
from rules.emberwatch.dice.rolling import make_roll
from rules.emberwatch.growth.gains import strongest_instinct
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.talents.counters import is_used_up
from rules.values import Line, Name, Refusal, granted


class Contest(RollOptions, EnemyOrder):
    """Rolls a character's maneuver against an enemy's pool, and marks the enemy if it loses. The enemy wins ties.

    The skill is the weapon's and the Instinct the character's highest, unless others are given.
    """

    type: Literal["contest"] = "contest"
    gm_only = False
    undoable = False
    character: Line
    maneuver: ManeuverKey
    skill: SkillKey | None = None
    instinct: InstinctKey | None = None

    def plan(self, sheet: Sheet) -> RollPlan:
        maneuver = MANEUVERS[self.maneuver]
        skill = self.skill or maneuver.skill or (maneuver.attack_for(sheet) or sheet.attacks[0]).skill.key
        recipe = sheet.skill(skill).recipe
        own = [maneuver.key] if recipe and maneuver.from_talent and maneuver.key in toggles_of(recipe) else []
        return RollPlan(
            label=maneuver.name,
            skill=skill,
            instinct=self.instinct or strongest_instinct(sheet.character),
            advantage=self.advantage,
            toggles=tuple(dict.fromkeys((*self.toggles, *own))),
        )

    def preview(self, sheet: Sheet, enemy: Enemy, *, as_gm: bool) -> RollPlan:
        """Build the RollPlan for showing the contest's odds. It has the enemy's pool only if the viewer may know it."""
        pool = enemy.recipe().pool
        known = as_gm or enemy.shown == "all"
        return self.plan(sheet).but(opponent_dice=pool.dice, opponent_keep=pool.keep) if known else self.plan(sheet)

    def resolve(self, fight: MutableFight) -> str:
        sheet, enemy, maneuver = fight.own_sheet(self.character), fight.seen_enemy(self.enemy), MANEUVERS[self.maneuver]
        name = sheet.character.name
        granted(check_alive(enemy.creature))
        self.insist(fight, check_can_act(sheet.creature, f"try a {maneuver.name}"))
        if not maneuver.attack_for(sheet):
            lacking = "Talent" if maneuver.from_talent else "weapon in hand"
            self.insist(fight, Refusal("no_weapon", f"{name} has no {maneuver.name} {lacking}."))
        if maneuver.from_talent and is_used_up(sheet.character, maneuver.key):
            self.insist(fight, Refusal("counter_empty", f"{name} has no use of {maneuver.name} left."))
        theirs = granted(enemy.checking("skill", f"Resisting {maneuver.name}", RollOptions(), fight.dice))
        prepared = granted(prepare(sheet, self.plan(sheet).but(opposing_total=theirs.total)))
        # Without its plan the log cannot offer to roll it again, which would leave no marker.
        record = granted(make_roll(prepared, self.faces, fight.dice)).but(plan=None)
        fight.log_roll(enemy, theirs)
        if maneuver.from_talent and not maneuver.follows_a_hit:
            # It takes a use even with a skill that has no bonus from the Talent.
            record = record.but(talents=tuple(dict.fromkeys((*record.talents, maneuver.key))))
        roll = fight.log_own_roll(self.character, record)
        score = f"{name} rolled {record.total} against {theirs.total}"
        if not record.attempt.succeeded:
            return f"{score}: {enemy.name} resists the {maneuver.name}."
        marked = maneuver.won_against(enemy.creature, record.total)
        landings = (*enemy.landings, Landing.between(roll, enemy.creature, marked))[-LANDINGS_REMEMBERED:]
        fight.update_enemy(enemy.but(landings=landings, struck_by=(*enemy.struck_by, roll)[-ROLLS_REMEMBERED:]), marked)
        return f"{score}: {enemy.name} is {maneuver.marker}."


class MarkEnemy(BodilyOrder):
    """Puts a marker of any name on an enemy. With `to_beat` it is a hold, which the enemy can try to break."""

    type: Literal["add_marker"] = "add_marker"
    marker: Name
    to_beat: Total | None = None

    def done_to(self, creature: Creature) -> Creature:
        return creature.with_marker(Marker(name=self.marker, to_beat=self.to_beat))

    def told(self, after: Creature) -> str:
        return f"{after.name} is {self.marker}."


class UnmarkEnemy(BodilyOrder):
    type: Literal["remove_marker"] = "remove_marker"
    marker: Name

    def done_to(self, creature: Creature) -> Creature | Refusal:
        return check_marked(creature, self.marker) or creature.without_marker(self.marker)

    def told(self, after: Creature) -> str:
        return f"{after.name} is no longer {self.marker}."


class EnemyBreaksFree(RollOptions, EnemyOrder):
    """Spends one of an enemy's Actions on a roll against a hold, such as a Grapple."""

    type: Literal["break_free"] = "break_free"
    gm_only = False
    marker: Name

    def resolve(self, fight: MutableFight) -> str:
        enemy = fight.own_enemy(self.enemy)
        self.insist(fight, check_conscious(enemy.creature, "break free"))
        to_beat = granted(hold_on(enemy.creature, self.marker))
        record = granted(enemy.resisting(self.marker, to_beat, self, fight.dice, mental=False))
        fight.log_roll(enemy, record)
        fight.use_action(enemy.id)
        if won := record.attempt.succeeded:
            fight.update_enemy(enemy, enemy.creature.without_marker(self.marker))
        verdict = f"{'no longer' if won else 'still'} {self.marker}"
        return f"{enemy.name} rolled {record.total} against {to_beat}, and is {verdict}."
