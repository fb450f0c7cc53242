"""What a fight adds to a sheet, to a roll about to be made, and to a roll's result."""

from typing import Any

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from campaigns.models import Roll
from characters.access import Seat
from characters.models import Prompt
from encounters.models import Fight
from encounters.strip import Strip, strip_for
from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.reminders import Allowance
from rules.emberwatch.magic.spell_effects import lands

register = template.Library()


@register.simple_tag
def fight_strip(seat: Seat, prompt: Prompt) -> Strip | None:
    """A character who has moved to another campaign may still bear the old one's mark."""
    return strip_for(seat) if prompt.data["campaign"] == seat.character.campaign_id else None


@register.simple_tag
def round_reminders(seat: Seat | None, kind: str) -> SafeString:
    strip = strip_for(seat) if seat and kind in ("attack", "spell", "echo") else None
    notes = strip.left.before(kind) if strip and strip.state.stage == "running" else []
    return format_html_join("", '<p class="notice warn small">{} You may still roll.</p>', ((note,) for note in notes))


@register.filter
def next_mark(allowance: Allowance, marked: int) -> int:
    """A tap uses one more. With none left, it takes back those that were marked by hand."""
    return marked + 1 if allowance.left else 0


@register.inclusion_tag("encounters/_send.html", takes_context=True)
def send_to_enemies(context: template.Context, roll: Roll, is_gm: bool) -> dict[str, Any]:
    sendable = roll.campaign_id and roll.character_id and (roll.record.damage or lands(roll.record))
    fight = Fight.objects.filter(campaign=roll.campaign_id).first() if sendable else None
    state = Encounter.model_validate(fight.data) if fight else Encounter()
    living = [enemy for enemy in state.enemies if state.stage != "setup" and not enemy.wounds.dead]
    seen = [enemy for enemy in living if is_gm or enemy.shown != "hidden"]
    return {
        "roll": roll,
        "targets": sorted((each for each in seen if roll.pk not in each.struck_by), key=lambda each: not each.up),
        "struck": [enemy.name for enemy in seen if roll.pk in enemy.struck_by],
        "csrf_token": context.get("csrf_token"),
    }
