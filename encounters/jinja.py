"""Filters and globals for what a fight adds to a sheet, to a roll about to be made, and to a roll's result."""

from collections.abc import Sequence

from characters.access import Seat
from characters.models import Prompt
from common.bounds import by_name
from encounters.names import first_word
from encounters.roll_targets import reach_of, searchers
from encounters.strip import Strip, strip_for
from rules.emberwatch.combat.aiming import ally_health
from rules.emberwatch.combat.conditions import Condition
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.hits import Guard, Hit
from rules.emberwatch.combat.markers import COMMON_MARKERS
from rules.emberwatch.combat.orders.initiative import SetInitiative
from rules.emberwatch.combat.orders.objects import AddObject, EditObject
from rules.emberwatch.combat.orders.roster import AddEnemy
from rules.emberwatch.combat.reference import REFERENCE
from rules.emberwatch.combat.reminders import Allowance
from rules.emberwatch.combat.squads import MAX_LEVEL
from rules.emberwatch.combat.stat_blocks import EnemyAttack, StatBlock
from rules.emberwatch.forecast.forecasts import FIGHTS
from rules.emberwatch.magic.choices import CHOICES, USUAL_ASPECTS, aspects_of
from rules.emberwatch.magic.spell_effects import lands
from rules.emberwatch.magic.spells import OBJECT_GRADES


def how_it_looks(enemy: Enemy) -> str:
    """Describe an enemy as every player sees it: how hurt it is, and its markers."""
    hurt = [enemy.health] if enemy.shown != "name" and enemy.wounds.damage else []
    return ", ".join([*hurt, *(marker.name for marker in enemy.wounds.markers)])


def fight_strip(seat: Seat, prompt: Prompt) -> Strip | None:
    """Return the strip for a sheet's fight prompt, or None if the prompt is left over from another campaign."""
    return strip_for(seat) if prompt.data["campaign"] == seat.character.campaign_id else None


def reminders_before(seat: Seat | None, kind: str) -> Sequence[str]:
    strip = strip_for(seat) if seat and kind in ("attack", "spell", "echo") else None
    return strip.left.before(kind) if strip and strip.state.stage == "running" else []


def next_mark(allowance: Allowance, marked: int) -> int:
    """Return the count of uses marked by hand after a tap: one more, or 0 if none is left."""
    return marked + 1 if allowance.left else 0


FILTERS = {
    "first_word": first_word,
    "ally_health": ally_health,
    "how_it_looks": how_it_looks,
    "lands": lands,
    "next_mark": next_mark,
}
GLOBALS = {
    "FORECAST_FIGHTS": FIGHTS,
    "COMMON_MARKERS": COMMON_MARKERS,
    "ENEMY_LEVELS": range(1, MAX_LEVEL + 1),
    "SPELL_CHOICES": CHOICES,
    "USUAL_ASPECTS": USUAL_ASPECTS,
    "OBJECT_GRADES": OBJECT_GRADES,
    "THRESHOLDS": REFERENCE.thresholds,
    "aspects_of": aspects_of,
    "reach_of": reach_of,
    "searchers": searchers,
    "fight_strip": fight_strip,
    "reminders_before": reminders_before,
    **by_name(AddEnemy, AddObject, Condition, EditObject, EnemyAttack, Guard, Hit, SetInitiative, StatBlock),
}
