"""The page for one logged roll, with the rolls that can follow it."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.access import current_user
from accounts.models import User
from campaigns.access import find_member
from campaigns.models import Member, Roll
from characters import rolls
from characters.access import Seat, party_seats
from characters.models import Character
from common.pages import layout_of, previous_page, saved
from encounters.strip import strip_for
from rules.emberwatch.combat.attack_options import find_attack, melee_tags
from rules.emberwatch.dice.roll_plans import RollPlan
from rules.emberwatch.dice.rolling import can_be_followed, opposing_skill
from rules.emberwatch.magic.lash import find_lash
from rules.emberwatch.magic.spells import LASH_KINDS
from sheets import taking_back
from spells.casting import echoable


class Offer(NamedTuple):
    title: str
    help: str
    url: str


def _roller_url(roll: Roll, seat: Seat | None, plan: RollPlan | None = None, **fields: Any) -> str:
    path = reverse("sheets:roll", args=[seat.id]) if seat else reverse("sheets:campaign_roll", args=[roll.campaign_id])
    planned = {"kind": plan.kind, **plan.model_dump(exclude_defaults=True)} if plan else {}
    return f"{path}?{urlencode(planned | fields | ({'hidden': True} if roll.hidden else {}), doseq=True)}"


def _own_offers(roll: Roll, seat: Seat, unfollowed: bool) -> Iterator[Offer]:
    record, sheet = roll.record, seat.sheet
    strip = strip_for(seat) if record.fast_run or record.knockback else None
    # In a fight the turn's own count says what Fast has earned, and the sheet attacks again with one tap.
    if unfollowed and record.fast_run and can_be_followed(record) and not (strip and strip.state.round):
        earned = (
            "Two Fast attacks running earn this third, once a turn."
            if record.fast_run > 1
            else "Two running earn a third."
        )
        for attack in sheet.attacks:
            if "fast" in melee_tags(attack):
                url = _roller_url(roll, seat, attack=attack.key, follows=roll.pk)
                yield Offer(f"Fast: attack again with the {attack.name}", earned, url)
    if record.knockback and record.plan and (weapon := find_attack(sheet, record.plan.attack)):
        url = _roller_url(roll, seat, skill=weapon.skill.key, label="Knockback", contest=1)
        if strip and strip.foes:
            url = reverse("sheets:contest", args=[seat.id], query={"maneuver": "knockback"})
        yield Offer("Try Knockback", "Win a contest to push the target 5 feet.", url)
    if record.cast and echoable(seat) == roll:
        yield Offer("Echo this spell", "Next round, with no Control Roll.", reverse("sheets:echo", args=[seat.id]))


def _offers(roll: Roll, seats: list[Seat], at_table: bool) -> Iterator[Offer]:
    """List the follow-up rolls to offer beside a result. `seats` are the characters for which this user may roll."""
    record, plan = roll.record, roll.record.plan
    unfollowed = not rolls.is_followed(roll)
    rollers = [(seat, seat.state.name) for seat in seats]
    if plan and unfollowed and not record.series.finished:
        step = f"Roll {len(record.series.attempts) + 1} of {record.series.length}"
        own_first = sorted(rollers, key=lambda pair: pair[0].id != roll.character_id)
        if record.rival:
            step += f" against {record.rival}"
            own_first = [pair for pair in own_first if pair[0].id == roll.character_id]
        for seat, name in own_first if roll.character_id else [(None, "the table")] * at_table:
            yield Offer(f"{step}, for {name}", "The majority wins.", _roller_url(roll, seat, plan, follows=roll.pk))
    for seat in seats:
        if seat.id == roll.character_id:
            yield from _own_offers(roll, seat, unfollowed)
    if record.can_be_opposed and at_table:
        verb, who = ("Search for it", "searcher") if record.obscures else ("Oppose it", "defender")
        beat = f"A {who} needs {record.total} or more."
        for seat, name in rollers:
            if seat.id != roll.character_id:
                url = _roller_url(roll, seat, against=roll.pk, skill=opposing_skill(record))
                yield Offer(f"{verb} with {name}", beat, url)
        if roll.character_id:
            yield Offer(f"{verb} with a free pool", beat, _roller_url(roll, None, against=roll.pk))


def _seats(user: User, roll: Roll, member: Member | None) -> list[Seat]:
    if member:
        return [seat for seat in party_seats(member) if seat.may_act and not seat.character.is_draft]
    alone = Character.objects.filter(pk=roll.character_id or "", owner=user, campaign=None, deleted=None)
    return [] if roll.campaign_id else [Seat(character, user) for character in alone.select_related("ledger")]


@require_safe
def result(request: HttpRequest, roll_id: str) -> HttpResponse:
    user = current_user(request)
    roll = rolls.roll_seen_by(user, roll_id)
    member = find_member(user, roll.campaign_id) if roll.campaign_id else None
    seats = _seats(user, roll, member)
    own = next((seat for seat in seats if seat.id == roll.character_id), None)
    may_act = own is not None or (
        member is not None and not roll.character_id and (member.is_gm or roll.user_id == user.pk)
    )
    log = reverse("party:rolls", args=[roll.campaign_id]) if member else reverse("home")
    context = {
        "roll": roll,
        "record": roll.record,
        "may_act": may_act,
        "is_gm": member is not None and member.is_gm,
        "offers": [] if roll.record.taken_back else list(_offers(roll, seats, at_table=member is not None)),
        "may_take_back": may_act and taking_back.is_offered(roll, user, as_gm=member is None or member.is_gm),
        "again": _roller_url(roll, own, roll.record.plan) if may_act and roll.record.plan else "",
        "back": own.character.get_absolute_url() if own else log,
        "lash_kinds": LASH_KINDS.values(),
        "caster": own,
        "lash": find_lash(own.state.lashes, roll.pk) if own else None,
    }
    return render(request, "sheets/dice/result.html", context)


@require_POST
def reveal(request: HttpRequest, roll_id: str) -> HttpResponse:
    roll = rolls.reveal(current_user(request), roll_id)
    return saved(request, roll.get_absolute_url(), "The party can see it now.", drawer="show")


@require_POST
def take_back(request: HttpRequest, roll_id: str) -> HttpResponse:
    roll = taking_back.take_back(current_user(request), roll_id)
    back = "" if layout_of(request) == "drawer" else previous_page(request)
    return saved(request, back or roll.get_absolute_url(), drawer="show")
