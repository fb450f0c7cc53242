"""Rolls a prepared roll into a Record, and plans the rolls that follow or oppose one."""

from collections.abc import Sequence

from rules.emberwatch.combat.attack_options import ATTACK_NUMBERS, may_be_from_afar, melee_tags
from rules.emberwatch.combat.maneuvers import MANEUVERS
from rules.emberwatch.dice.pools import Pool, Series, net_advantage, roll_or_read
from rules.emberwatch.dice.records import Record
from rules.emberwatch.dice.roll_plans import Prepared, RollPlan
from rules.emberwatch.talents.effects import damage_type_with
from rules.frozen import frozen
from rules.values import Dice, Refusal

OPPOSED_BY = frozen({"sneak": "awareness", "burglary": "awareness", "awareness": "sneak", "deception": "insight"})


def can_be_followed(record: Record) -> bool:
    """Whether another roll can follow this one, in an extended roll or a run of Fast attacks."""
    return not record.series.finished or 0 < record.fast_run < ATTACK_NUMBERS["fast_attacks"]


def going_on_from(earlier: Record, plan: RollPlan) -> RollPlan | Refusal:
    """Plan the roll that follows an earlier one.

    Whoever takes the next of an extended roll, its length, Difficulty and opponent carry over.
    """
    if not can_be_followed(earlier):
        return Refusal("roll_finished", "That roll is settled, so there is no next one.")
    if earlier.series.finished or earlier.plan is None:
        return plan
    settled = {"best_of", "difficulty", "defending"}
    if plan.opponent_dice is None and plan.opposing_total is None:
        settled |= {"opponent_dice", "opponent_keep", "opponent_savage"}
    return plan.but(**earlier.plan.model_dump(include=settled))


def resisting(other: Record, plan: RollPlan) -> RollPlan:
    """Return the plan set to defend against the total of a roll that was already made."""
    return plan.but(opposing_total=other.total, difficulty=None, opponent_dice=None, defending=True)


def opposing_skill(record: Record) -> str:
    """Suggest a skill to roll against a logged roll. A plain contest, such as of Might, uses the same skill."""
    if record.cast:
        return (
            "awareness" if record.obscures else "willpower" if "influence" in record.cast.spell.effects else "fortitude"
        )
    skill = record.plan.skill if record.plan else None
    return OPPOSED_BY.get(skill, skill) if skill else "awareness"


def pool_behind(record: Record) -> Pool:
    """The pool that a logged roll threw."""
    rolled = record.attempt.rolled
    return Pool(dice=len(rolled.faces), keep=rolled.keep or len(rolled.faces), savage=rolled.savage)


def with_rival(record: Record, other: Record, name: str) -> Record:
    """Return the record with its rival's name and pool stored, so that later rolls of the contest need no typing."""
    if record.plan is None or record.series.finished:
        return record
    theirs = pool_behind(other)
    pool = {"opponent_dice": theirs.dice, "opponent_keep": theirs.keep, "opponent_savage": theirs.savage}
    return record.but(rival=name, plan=record.plan.but(opposing_total=None, **pool))


def maneuver_of(plan: RollPlan) -> str:
    """The key of the maneuver that a skill roll is labelled as, or ""."""
    key = plan.label.lower().replace(" ", "-")
    return key if plan.kind == "skill" and key in MANEUVERS else ""


def make_roll(prepared: Prepared, faces: Sequence[int], dice: Dice, earlier: Record | None = None) -> Record | Refusal:
    plan, attack = prepared.plan, prepared.basis.attack
    rolled = roll_or_read(prepared.pool, faces, dice)
    if isinstance(rolled, Refusal):
        return rolled
    series = earlier.series if earlier and not earlier.series.finished else Series(length=plan.best_of)
    record = Record(
        kind=plan.kind,
        label=prepared.label,
        makeup=prepared.makeup,
        series=series.then(plan.meet(rolled, dice)),
        typed=bool(faces),
        advantage=net_advantage(plan.advantage, plan.assistance),
        plan=plan,
        talents=prepared.talents,
        maneuver=maneuver_of(plan),
        rival=earlier.rival if earlier else "",
    )
    if attack is None:
        return record
    return record.but(
        damage_type=damage_type_with(prepared.talents, attack.damage_type),
        ranged=may_be_from_afar(attack),
        fast_run=(earlier.fast_run if earlier else 0) + 1 if "fast" in melee_tags(attack) else 0,
        knockback=attack.carried is not None and "knockback" in attack.carried.item.tags,
    )
