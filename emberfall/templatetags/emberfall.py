from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlencode

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from accounts.models import User
from common.templatetags.drawings import die
from common.templatetags.ui import signed
from emberfall import parties
from emberfall.models import SavedParty
from rules.emberfall.d20 import LogLine, Thrown
from rules.emberfall.fighting.state import Effect, Fight
from rules.emberfall.game import EMBERFALL
from rules.emberfall.party import Party

register = template.Library()


@register.simple_tag
def does(action: str, /, **fields: Any) -> SafeString:
    """A button's name and value, which hold an action and its fields, so that one form can serve many buttons."""
    return format_html('name="do" value="{}"', urlencode({"type": action, **fields}))


@register.simple_tag
def why_not(party: Party, action: str, /, **fields: Any) -> str:
    """The sentence that the action would be refused with, if any."""
    refusal = EMBERFALL.read_action({"type": action, **fields}).refusal(party)  # type: ignore[union-attr]
    return refusal.message if refusal else ""


@register.simple_tag
def effects(fight: Fight, on: int, foe: bool = False) -> SafeString:
    found: list[Effect] = fight.effects_on(on, foe=foe)
    return format_html_join(" ", '<span class="chip info">{}</span>', ([effect.label] for effect in found))


@register.simple_tag
def swing(swings: Mapping[int, int], of: int, step: int) -> SafeString:
    """The first class changes with each step of the fight, so that the number is animated anew."""
    if not (amount := (swings or {}).get(of)):
        return SafeString()
    tone = "good" if amount > 0 else "bad"
    return format_html('<b class="swing-{} swing {}" aria-hidden="true">{}</b>', step, tone, signed(amount))


def _drawn(thrown: Thrown) -> SafeString:
    state = "dropped" if not thrown.kept else "surged" if thrown.sides == thrown.face == 20 else "kept"
    return die(thrown.face, state, thrown.sides)


@register.simple_tag
def log_lines(lines: Iterable[LogLine]) -> SafeString:
    rows = (
        (line.tone, format_html_join("", "{}", ([_drawn(each)] for each in line.dice)), line.text) for line in lines
    )
    items = format_html_join("", '<li class="{}"><span class="dice">{}</span><span>{}</span></li>', rows)
    return format_html('<ol class="log plain">{}</ol>', items) if items else items


@register.filter
def of_line(dice: Mapping[int, list[LogLine]], entry: int) -> list[LogLine]:
    return dice[entry]


@register.simple_tag
def latest_parties(user: User, most: int) -> list[tuple[SavedParty, Party]]:
    return [(saved, saved.read()) for saved in parties.owned(user)[:most]]
