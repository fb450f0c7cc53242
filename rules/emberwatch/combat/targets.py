"""How many targets one attack or spell can reach."""

from collections.abc import Iterable

from rules.emberwatch.dice.records import Record
from rules.emberwatch.magic.components import FORMS
from rules.values import Refusal
from rules.words import counted

CASCADE_TARGETS = 3


def most_targets(record: Record) -> int | None:
    """Return how many targets a roll can reach over all of its sends, or None for an area."""
    if record.cast is None:
        return None if record.area else 1
    spell = record.cast.spell
    form = FORMS[spell.form]
    return None if form.area else CASCADE_TARGETS if form.leaps else spell.targets or 1


def is_for_caster_alone(record: Record) -> bool:
    return record.cast is not None and record.cast.spell.form == "self"


def check_count(what: str, most: int | None, reached: int) -> Refusal | None:
    if most is None or reached <= most:
        return None
    return Refusal("too_many_targets", f"{what} can reach {counted(most, 'target')}, and that would make {reached}.")


def check_targets(record: Record, caster: str | None, targets: Iterable[str], earlier: Iterable[str]) -> Refusal | None:
    """Refuse a send that would exceed a roll's limit on targets, counting those of its `earlier` sends."""
    targets = set(targets)
    if is_for_caster_alone(record) and targets != {caster}:
        return Refusal("caster_only", f"{record.label} has the Self Form, so it reaches only its caster.")
    return check_count(record.label, most_targets(record), len(targets.union(earlier)))
