"""The Table: the party, the fight, the latest rolls and whatever waits for an answer, on one live page."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import current_user
from campaigns.access import member_of
from campaigns.models import Member, Roll, RollCall
from characters import incoming
from characters.access import Seat, party_seats
from characters.models import Approval, Prompt
from characters.prompts import DECLINED
from characters.side_effects import REST_CALLED
from common.parts import asked_parts
from common.queries import prepared
from dice.calls import Answer, open_calls
from encounters.loading import LoadedFight
from encounters.panel import FightPanel
from rules.emberwatch.combat.encounters import Encounter
from rules.words import counted, joined

LATEST_ROLLS = 10


@prepared
def _approvals(campaign_id: str) -> QuerySet[Approval]:
    return Approval.objects.filter(campaign=campaign_id, status=Approval.Status.WAITING)


@prepared
def _gms_log(campaign_id: str) -> QuerySet[Roll]:
    return Roll.objects.filter(campaign=campaign_id)[:LATEST_ROLLS]


@prepared
def _players_log(campaign_id: str, user_id: int) -> QuerySet[Roll]:
    return Roll.objects.filter(Q(hidden=False) | Q(user=user_id), campaign=campaign_id)[:LATEST_ROLLS]


@dataclass
class TablePage:
    """The data for one member's Table page. Each part is loaded on first use, so that one alone costs little."""

    member: Member

    @cached_property
    def seats(self) -> list[Seat]:
        return party_seats(self.member)

    @cached_property
    def active(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.character.is_draft and seat.state.active]

    @cached_property
    def inactive(self) -> list[Seat]:
        """The seats of characters who are not in play: the drafts, the dead and the retired."""
        return [seat for seat in self.seats if seat.character.is_draft or not seat.state.active]

    @cached_property
    def _loaded(self) -> LoadedFight:
        return LoadedFight(self.member, self.active)

    @cached_property
    def fight(self) -> FightPanel:
        return FightPanel.of(self._loaded)

    @property
    def begun_encounter(self) -> Encounter | None:
        """The encounter, once initiative has been called."""
        return None if self._loaded.encounter.stage == "setup" else self._loaded.encounter

    @property
    def declined(self) -> list[tuple[Seat, Prompt]]:
        """For the GM, the Devil's Bargains that players have turned down."""
        told = (seat for seat in self.active if seat.is_gm and self._loaded.prompts[seat.id, DECLINED])
        return [(seat, prompt) for seat in told for prompt in seat.character.prompts.filter(kind=DECLINED)]

    @cached_property
    def rolls(self) -> list[Roll]:
        member = self.member
        return _gms_log(member.campaign_id) if member.is_gm else _players_log(member.campaign_id, member.user_id)

    @cached_property
    def calls(self) -> list[tuple[RollCall, list[Answer]]]:
        """The open calls for a roll, but for the fight's own call for initiative."""
        return [each for each in open_calls(self.member, self.active) if each[0].pk != self._loaded.row.call_id]

    @cached_property
    def approvals(self) -> list[tuple[Approval, Seat]]:
        seats = {seat.id: seat for seat in self.seats}
        waiting = _approvals(self.member.campaign_id) if self.member.is_gm else ()
        return [(each, seats[each.character_id]) for each in waiting if each.character_id in seats]

    @cached_property
    def on_sheets(self) -> list[tuple[Seat, str, int]]:
        """List each sheet with prompts that this member may answer, with a summary of them and its count of hits."""
        found, prompts = [], self._loaded.prompts
        for seat in (each for each in self.active if each.may_act):
            counts = {
                "hit": self._loaded.hits_waiting(seat.id),
                # An enemy's poison or gaze waits in the same way as a spell.
                "effect": prompts[seat.id, incoming.SPELL],
                "Rest": prompts[seat.id, REST_CALLED],
            }
            if any(counts.values()):
                words = joined(counted(count, kind) for kind, count in counts.items() if count)
                found.append((seat, words, counts["hit"]))
        return found


@require_safe
def table(request: HttpRequest, campaign_id: str) -> HttpResponse:
    page = TablePage(member_of(current_user(request), campaign_id))
    context = {"member": page.member, "campaign": page.member.campaign, "table": page}
    if parts := asked_parts(request, among=("fight", "waiting", "log", *(f"card-{seat.id}" for seat in page.seats))):
        return render(request, "party/table/parts.html", context | {"parts": parts})
    return render(request, "party/table/page.html", context)
