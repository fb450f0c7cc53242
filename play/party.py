"""Actions on the whole party, such as calling a Rest, and first aid between its members."""

from django.db import transaction
from django.http import Http404

from accounts.models import User
from campaigns.models import Member
from characters import prompts
from characters.access import Seat, party_seats, seat_at
from characters.models import Prompt
from characters.side_effects import REST_CALLED
from characters.writing import Outcome, act_together, lock_campaign
from rules.emberwatch.actions.moments import PassTime, matters
from rules.emberwatch.combat.first_aid import first_aid, usable_kit
from rules.emberwatch.combat.moments import Moment
from rules.emberwatch.wealth.items import CarriedItem
from rules.values import Refusal, Refused, granted

ALONE = Refusal("no_campaign", "That takes a party. Join a campaign first.")


def active_seats(member: Member) -> list[Seat]:
    return [seat for seat in party_seats(member) if not seat.character.is_draft and seat.state.active]


def companions(seat: Seat) -> list[Seat]:
    """List the other active characters in the party. The user may have no right to see more than their names."""
    if seat.campaign is None or not seat.is_member:
        return []
    member = Member(campaign=seat.campaign, user=seat.user, is_gm=seat.is_gm)
    return [other for other in active_seats(member) if other.id != seat.id]


def companion(seat: Seat, character_id: str) -> Seat:
    if seat.campaign is None:
        raise Refused(ALONE)
    for other in companions(seat):
        if other.id == character_id:
            return other
    raise Http404


@transaction.atomic
def pass_for_party(member: Member, moment: Moment) -> list[Outcome]:
    """Pass a moment of time, such as a scene's end, for the whole party.

    Only characters that it changes get a ledger line. The caller has checked the member's right.
    """
    lock_campaign(member.campaign_id)
    seats = [seat for seat in active_seats(member) if matters(seat.state, moment, seat.sheet.rules)]
    return act_together(member.user, member.campaign_id, [(seat.id, PassTime(moment=moment)) for seat in seats])


@transaction.atomic
def call_rest(gm: Member) -> list[Seat]:
    """End the scene, and ask each player for their Recovery Action."""
    pass_for_party(gm, "scene_end")
    seats = active_seats(gm)
    asked = set(Prompt.objects.filter(kind=REST_CALLED, character__campaign=gm.campaign).values_list("character"))
    for seat in seats:
        if (seat.id,) not in asked:
            prompts.send(seat.character, REST_CALLED, {})
    return seats


def healers_kit(seat: Seat) -> CarriedItem | None:
    return usable_kit(seat.state)


@transaction.atomic
def stabilize(user: User, helper_id: str, target_id: str, *, use_kit: bool) -> Outcome:
    """Have one character stabilize another.

    It returns the target's outcome, whose sheet the user may have no right to see.
    """
    helper = seat_at(user, helper_id).require_actor()
    target = companion(helper, target_id)
    stabilized, helped = granted(first_aid(helper.state, target.state, use_kit=use_kit))
    return act_together(user, campaign_id_of(helper), [(target.id, stabilized), (helper.id, helped)])[0]


def campaign_id_of(seat: Seat) -> str:
    if seat.campaign is None:
        raise Refused(ALONE)
    return seat.campaign.pk
