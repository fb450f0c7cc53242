"""Casting: the Control Roll, then damage and healing, which happen with or without Lash."""

from collections.abc import Sequence

from rules.emberwatch.dice.circumstances import advantage_in
from rules.emberwatch.dice.pools import Faces, Pool, Rolled, roll_or_read
from rules.emberwatch.dice.records import Cast, Record
from rules.emberwatch.magic.casting import Design, Quote, quote
from rules.emberwatch.magic.lasting import duration_of
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.talents.effects import drawn_on
from rules.values import Dice, Refusal, Value

WITHIN_REACH = ("self", "touch")


class OwnDice(Value):
    """The faces of real dice, for any of a spell's three rolls: Control, damage and healing."""

    faces: Faces = ()
    damage_faces: Faces = ()
    healing_faces: Faces = ()


def _rolled(pool: Pool | None, outcome: str, faces: Sequence[int], dice: Dice) -> Rolled | Refusal | None:
    rolled = roll_or_read(pool, faces, dice) if pool else None
    return Refusal(rolled.code, f"For the {outcome}: {rolled.message}") if isinstance(rolled, Refusal) else rolled


def _resolve(quoted: Quote, own: OwnDice, dice: Dice) -> Cast | Refusal:
    damage = _rolled(quoted.damage_pool, "damage", own.damage_faces, dice)
    if isinstance(damage, Refusal):
        return damage
    healing = _rolled(quoted.healing_pool, "healing", own.healing_faces, dice)
    if isinstance(healing, Refusal):
        return healing
    return Cast(
        spell=quoted.spell,
        skill=quoted.skill,
        damage=damage,
        healing=healing,
        spares_allies=quoted.spares_allies,
        choices=quoted.choices,
        lasting=duration_of(quoted.spell) is not None,
    )


def cast(quoted: Quote, name: str, own: OwnDice, dice: Dice) -> Record | Refusal:
    control = roll_or_read(quoted.control.pool, own.faces, dice)
    if isinstance(control, Refusal):
        return control
    resolved = _resolve(quoted, own, dice)
    if isinstance(resolved, Refusal):
        return resolved
    return Record.of(
        "spell",
        name or quoted.spell.title,
        control,
        difficulty=quoted.difficulty.total,
        makeup=quoted.makeup,
        advantage=advantage_in(quoted.control),
        talents=drawn_on(quoted.control.counted),
        typed=bool(own.faces or own.damage_faces or own.healing_faces),
        damage_type=quoted.damage_type,
        ranged=quoted.spell.has_one_target and quoted.spell.range not in WITHIN_REACH,
        cast=resolved,
    )


def design_to_echo(sheet: Sheet, earlier: Record) -> Design | Refusal:
    if not sheet.bonuses("spell_echo"):
        return Refusal("no_echo", "Repeating a spell takes a Talent such as Arcane Echo.")
    if earlier.cast is None or earlier.lashed:
        return Refusal("nothing_to_echo", "Only a spell that was cast without Lash can be echoed.")
    if earlier.cast.echo:
        return Refusal("echoed", "A spell can be echoed only once.")
    choices = {
        "skill": earlier.cast.skill,
        "damage_type": earlier.damage_type,
        "spare_allies": earlier.cast.spares_allies,
    }
    return Design.model_validate(earlier.cast.spell.model_dump() | earlier.cast.choices.model_dump() | choices)


def echo(sheet: Sheet, earlier: Record, own: OwnDice, dice: Dice) -> Record | Refusal:
    """Repeat an earlier spell with fresh damage and healing. Contests are against the first Control total."""
    design = design_to_echo(sheet, earlier)
    quoted = design if isinstance(design, Refusal) else quote(sheet, design)
    resolved = quoted if isinstance(quoted, Refusal) else _resolve(quoted, own, dice)
    if isinstance(resolved, Refusal):
        return resolved
    return earlier.but(cast=resolved.but(echo=True), sent_to=(), typed=bool(own.damage_faces or own.healing_faces))
