"""Drawers for adding and resisting Conditions, and for spells between party members."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from accounts.access import current_user
from characters import incoming, prompts
from characters.access import Seat
from characters.rolls import roll_seen_by
from common.forms import posted_fields, read_form, value_from
from common.pages import saved, turned_back
from play import sending
from rules.emberwatch.actions.conditions import ConditionOrder, ResistCondition
from rules.emberwatch.actions.markers import BreakFree
from rules.emberwatch.combat.conditions import AGAINST_THE_MIND
from rules.emberwatch.combat.resisting import Resistance, usual_skill
from rules.emberwatch.combat.targets import is_for_caster_alone, most_targets
from rules.emberwatch.definitions import DAMAGE_TYPES
from rules.emberwatch.growth.gains import strongest_instinct
from rules.values import Refusal
from rules.words import joined
from sheets.views.frame import Context, sheet_page
from sheets.views.play.drawers import announced, roll_context, take


@sheet_page("sheets/play/conditions.html")
def conditions(request: HttpRequest, seat: Seat) -> Context:
    return {"typed": posted_fields(ConditionOrder, request.GET)}


def _contest(seat: Seat, fields: QueryDict, against: str, to_beat: int, *, mental: bool, held: bool = False) -> Context:
    usual = {"skill": usual_skill(mental=mental, held=held), "instinct": strongest_instinct(seat.state)}
    choice = read_form(Resistance, fields, **usual)
    prepared = choice if isinstance(choice, Refusal) else choice.prepared(seat.sheet, against, to_beat, mental=mental)
    context = roll_context(seat, prepared)
    # Inspired and Shaken are not the player's to switch here.
    toggles = {key: each for key, each in context["toggles"].items() if each.when != AGAINST_THE_MIND}
    return context | {"typed": usual | posted_fields(Resistance, fields), "toggles": toggles, "to_beat": to_beat}


def _show_last_roll(request: HttpRequest, seat: Seat) -> HttpResponse:
    roll = seat.character.rolls.filter(user=seat.user).first()
    return saved(request, (roll or seat.character).get_absolute_url(), drawer="show" if roll else "close")


@sheet_page("sheets/play/resist.html")
def resist(request: HttpRequest, seat: Seat, key: str) -> Context | HttpResponse:
    if request.method == "POST":
        take(request, seat, value_from(ResistCondition, request.POST, condition=key))
        return _show_last_roll(request, seat)
    held = seat.require_actor().sheet.creature.has(key)
    if held is None or held.to_beat is None:
        return turned_back(request, seat.character.get_absolute_url(), "There is nothing there to resist.")
    return {"condition": held} | _contest(seat, request.GET, held.name, held.to_beat, mental=held.kind.mental)


@sheet_page("sheets/play/resist.html")
def break_free(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    if request.method == "POST":
        take(request, seat, value_from(BreakFree, request.POST))
        return _show_last_roll(request, seat)
    held = seat.require_actor().sheet.creature.marker(request.GET.get("marker", ""))
    if held is None or held.to_beat is None:
        return turned_back(request, seat.character.get_absolute_url(), "There is nothing there to break free of.")
    contest = _contest(seat, request.GET, held.name, held.to_beat, mental=False, held=True)
    return {"condition": held, "marker": held.name} | contest


@sheet_page("sheets/play/spell.html")
def answer_spell(request: HttpRequest, seat: Seat, prompt_id: str) -> Context | HttpResponse:
    if request.method == "POST":
        resistance = value_from(Resistance, request.POST) if "skill" in request.POST else None
        answer = value_from(sending.Answer, request.POST, resistance=resistance)
        announced(request, sending.answer_spell(seat.user, seat.id, prompt_id, answer))
        return _show_last_roll(request, seat) if resistance else saved(request, seat.character.get_absolute_url())
    sent = sending.sent_spell_in(prompts.find(seat, prompt_id, incoming.SPELL))
    contest = _contest(seat, request.GET, sent.source, sent.control, mental=sent.mental, held=bool(sent.marker))
    return {"sent": sent, "prompt_id": prompt_id, "damage_types": DAMAGE_TYPES.values()} | contest


@require_http_methods(["GET", "HEAD", "POST"])
def send_roll(request: HttpRequest, roll_id: str) -> HttpResponse:
    user = current_user(request)
    roll = roll_seen_by(user, roll_id)
    seats = sending.reach_of(user, roll)
    if request.method == "POST":
        targets = sending.send_roll(user, roll_id, value_from(sending.Sending, request.POST))
        return saved(request, roll.get_absolute_url(), f"Sent to {joined(seat.state.name for seat in targets)}.")
    record = roll.record
    dispels = record.cast is not None and "dispel" in record.cast.spell.effects
    context = {
        "roll": roll,
        "record": record,
        "seats": [seat for seat in seats if seat.id == roll.character_id or not is_for_caster_alone(record)],
        "spells": [(seat, each) for seat in seats for each in seat.state.lasting if dispels and each.roll != roll.pk],
        "most": most_targets(record),
    }
    return render(request, "sheets/play/send_roll.html", context)
