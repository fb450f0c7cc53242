"""Data shown beside the sheet's one-tap buttons: the current targets, and the odds against a hit or a spell."""

from collections.abc import Sequence
from typing import NamedTuple

from characters.access import Seat
from characters.models import Prompt
from encounters.names import first_word, last_word, unless_shared
from encounters.strip import Strip, strip_for
from play.sending import sent_spell_in
from rules.emberwatch.combat.aiming import Side, ally_aimed_at, ally_health, foe_aimed_at
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.hits import DODGE_DICE, Blow, Guard, Hit
from rules.emberwatch.combat.resisting import Resistance, usual_skill
from rules.emberwatch.combat.soaking import Outlook, boxes_against, outlook, prepare_soak
from rules.emberwatch.dice.contests import Stakes
from rules.emberwatch.growth.gains import strongest_instinct
from rules.values import Refusal, granted
from sheets.quick import party_of

# More chips than this may not fit one row of a phone with their whole names.
CHIPS_IN_FULL = 2


class Ally(NamedTuple):
    id: str
    name: str
    health: str


class Aim(NamedTuple):
    foe: Enemy | None
    # Whom a healing spell would go to.
    ally: Ally
    # This character first.
    party: list[Ally]


def aim_of(seat: Seat, strip: Strip) -> Aim:
    creatures = party_of(seat)
    party = {key: Ally(key, creature.name, ally_health(creature)) for key, creature in creatures.items()}
    ally = party[ally_aimed_at(strip.state, seat.id, creatures)]
    return Aim(foe_aimed_at(strip.state, seat.id), ally, list(party.values()))


def chip_names(fighters: Sequence[Ally | Enemy], *, end: bool = False) -> dict[str, str]:
    """Return the label for each fighter's target button, by id.

    With more than CHIPS_IN_FULL fighters, a name is cut to its first word or, with `end`, its last.
    """
    names, shorten = {each.id: each.name for each in fighters}, last_word if end else first_word
    return unless_shared(names, {key: shorten(name) for key, name in names.items() if len(names) > CHIPS_IN_FULL})


def target_name(seat: Seat, side: Side | None) -> str:
    """Name the current target of an attack or a spell for that side, or return "" if there is none."""
    if side == "self":
        return seat.state.name
    if side is None or (strip := strip_for(seat)) is None:
        return ""
    if side == "ally":
        return aim_of(seat, strip).ally.name
    foe = foe_aimed_at(strip.state, seat.id)
    return foe.name if foe else ""


def soak_offer(seat: Seat, prompt: Prompt) -> tuple[int, Outlook | None]:
    """The boxes suggested against a hit that waits, and the odds with them."""
    creature, hit = seat.sheet.creature, Hit.model_validate(prompt.data)
    boxes = boxes_against(creature, hit, rules=seat.sheet.rules)
    prepared = prepare_soak(creature, hit, Guard(boxes=boxes), seat.sheet.rules)
    if isinstance(prepared, Refusal):
        return boxes, None
    return boxes, outlook(creature, prepared.blow, prepared.soak_dice.total, prepared.vulnerable_dice)


def dodge_offer(seat: Seat, prompt: Prompt) -> tuple[Blow, Outlook | None]:
    """A hit whose Soak is rolled, and the odds with a Dodge if one is worth offering."""
    creature, blow = seat.sheet.creature, Blow.model_validate(prompt.data)
    is_offered = blow.is_worth_dodging(creature, seat.sheet.reactions.total)
    return blow, outlook(creature, blow, DODGE_DICE) if is_offered else None


def resist_offer(seat: Seat, prompt: Prompt) -> tuple[Resistance, Stakes | None]:
    """The skill and Instinct suggested against an enemy's Condition or hold, and the odds with them."""
    sent = sent_spell_in(prompt)
    usual = Resistance(
        skill=usual_skill(mental=sent.mental, held=bool(sent.marker)), instinct=strongest_instinct(seat.state)
    )
    prepared = granted(usual.prepared(seat.sheet, sent.source, sent.control, mental=sent.mental))
    return usual, prepared.plan.stakes(prepared.pool)
