"""Filters and globals for what a fight adds to a sheet, to a roll about to be made, and to a roll's result."""

from collections.abc import Sequence

from campaigns.models import Roll
from characters.access import Seat
from characters.models import Prompt
from encounters.models import Fight
from encounters.strip import Strip, strip_for
from rules.emberwatch.combat.aiming import ally_health
from rules.emberwatch.combat.conditions import CONDITIONS, ConditionKind
from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.reminders import Allowance
from rules.emberwatch.dice.records import Record
from rules.emberwatch.magic.spell_effects import lands

_KINDS_BY_EFFECT = {
    "vigor": (CONDITIONS["fortified"], CONDITIONS["weakened"]),
    "influence": (CONDITIONS["inspired"], CONDITIONS["shaken"]),
}


def condition_choices(record: Record) -> list[tuple[str, Sequence[ConditionKind]]]:
    """Each Effect of a cast spell that leaves its caster a choice, with the Conditions to choose from."""
    effects = record.cast.spell.effects if record.cast else ()
    return [(effect, kinds) for effect, kinds in _KINDS_BY_EFFECT.items() if effect in effects]


def fight_strip(seat: Seat, prompt: Prompt) -> Strip | None:
    """The fight on this sheet, if any. A character who has moved to another campaign may bear the old one's mark."""
    return strip_for(seat) if prompt.data["campaign"] == seat.character.campaign_id else None


def reminders_before(seat: Seat | None, kind: str) -> Sequence[str]:
    strip = strip_for(seat) if seat and kind in ("attack", "spell", "echo") else None
    return strip.left.before(kind) if strip and strip.state.stage == "running" else []


def next_mark(allowance: Allowance, marked: int) -> int:
    """A tap uses one more. With none left, it takes back those that were marked by hand."""
    return marked + 1 if allowance.left else 0


def enemies_in_reach(roll: Roll, is_gm: bool) -> tuple[list[Enemy], list[str]]:
    """The enemies that a roll can still be sent to, and the names of those that it has struck."""
    sendable = roll.campaign_id and roll.character_id and (roll.record.damage or lands(roll.record))
    fight = Fight.objects.filter(campaign=roll.campaign_id).first() if sendable else None
    state = Encounter.model_validate(fight.data) if fight else Encounter()
    living = [enemy for enemy in state.enemies if state.stage != "setup" and not enemy.wounds.dead]
    seen = [enemy for enemy in living if is_gm or enemy.shown != "hidden"]
    targets = sorted((each for each in seen if roll.pk not in each.struck_by), key=lambda each: not each.up)
    return targets, [enemy.name for enemy in seen if roll.pk in enemy.struck_by]


FILTERS = {"ally_health": ally_health, "condition_choices": condition_choices, "lands": lands, "next_mark": next_mark}
GLOBALS = {"enemies_in_reach": enemies_in_reach, "fight_strip": fight_strip, "reminders_before": reminders_before}
