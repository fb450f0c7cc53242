"""Starting, recording and correcting sessions.

An award of XP and Instinct shifts is written for everyone or for no one.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Annotated, NamedTuple

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from pydantic import BeforeValidator, Field

from accounts.models import User
from campaigns.discord import announce
from campaigns.models import Campaign, Member, Session
from characters.access import Seat, party_seats
from characters.locking import locked_gm, locked_party
from characters.writing import act
from common import limits
from common.events import publish
from ledger.history import undone
from ledger.writer import key_digest
from party.models import Award
from rules.emberwatch.actions.sessions import (
    Earn,
    SessionAwarded,
    SessionCorrected,
    SessionNumber,
    SessionShifts,
    SessionXp,
    catch_up_corrections,
    catch_ups_left,
)
from rules.emberwatch.game import EMBERWATCH
from rules.emberwatch.growth.levels import session_xp
from rules.values import Prose, Refusal, Refused, Value, Whole


def _not_a_truth_value(value: object) -> object:
    return str(value) if isinstance(value, bool) else value


Hours = Annotated[float, Field(gt=0, le=48, allow_inf_nan=False), BeforeValidator(_not_a_truth_value)]
Bonus = Annotated[Whole, Field(ge=0, le=800)]


class Report(Value):
    hours: Hours
    bonus: Bonus = 0
    total: SessionXp | None = Field(None, description="In place of the XP that the hours and the bonus come to.")
    shifts: SessionShifts = 1
    recap: Prose = ""
    played: date | None = None
    number: SessionNumber | None = Field(None, description="If given, it is refused unless this session is next.")

    @property
    def xp(self) -> int:
        return session_xp(self.hours, self.bonus) if self.total is None else self.total


class Correction(Value):
    """Changes to a recorded session.

    What is left out stays. New hours or a new bonus work the total out again, unless it is given too.
    """

    hours: Hours | None = None
    bonus: Bonus | None = None
    total: SessionXp | None = None
    shifts: SessionShifts | None = None
    recap: Prose | None = None
    played: date | None = None


class Recorded(NamedTuple):
    session: Session
    # The names of those who got a ledger line, and of those who did not, each with the reason.
    awarded: list[str]
    skipped: list[tuple[str, str]]
    repeated: bool = False


def next_number(campaign: Campaign) -> int:
    """Return the number of the session that is running, or else of the next."""
    latest = campaign.latest_session
    return 1 if latest is None else latest.number + (latest.ended is not None)


def split(campaign: Campaign, party: Iterable[Seat]) -> tuple[list[Seat], list[tuple[str, str]]]:
    """Split a party into the seats that an award would reach, and the names that it would skip, with reasons."""
    earners, skipped = [], []
    for seat in party:
        if seat.character.is_draft:
            skipped.append((seat.character.name, "still a draft"))
        elif not seat.state.active:
            skipped.append((seat.state.name, "dead" if seat.state.wounds.dead else "retired"))
        else:
            earners.append(seat)
    # One deleted before the last award has been mentioned already.
    previous = campaign.sessions.exclude(ended=None).last()
    gone = campaign.characters.filter(deleted__gte=previous.ended if previous else campaign.created)
    return earners, skipped + [(character.name, "deleted") for character in gone.select_related("ledger")]


@transaction.atomic
def start(user: User, campaign_id: str) -> Session:
    campaign = locked_gm(user, campaign_id).campaign
    if campaign.session_running:
        raise Refused(Refusal("session_running", f"{campaign.latest_session} is already running."))
    return _current(campaign)


@transaction.atomic
def record(user: User, campaign_id: str, report: Report, key: str = "") -> Recorded:
    """Record a session and award its XP. It ends the session that is running, or records one that was never started."""
    gm = locked_gm(user, campaign_id)
    campaign, key = gm.campaign, key and key_digest(user, key)
    if key and (earlier := campaign.sessions.filter(key=key).first()):
        return Recorded(earlier, awarded_names(earlier), earlier.skipped, repeated=True)
    if report.number not in (None, due := next_number(campaign)):
        what = "has already been recorded" if report.number < due else f"is not next: session {due} is"
        raise Refused(Refusal("already_recorded", f"Session {report.number} {what}. Nothing more was awarded."))
    session = _current(campaign)
    earners, session.skipped = split(campaign, locked_party(gm))
    for seat in earners:
        _earn(seat, session, SessionAwarded(session=session.number, xp=report.xp, shifts=report.shifts))
    session.hours, session.bonus, session.xp, session.shifts = report.hours, report.bonus, report.xp, report.shifts
    session.recap, session.played = report.recap, report.played or session.played
    session.ended, session.key = timezone.now(), key
    session.save()
    publish(campaign.topic)
    _announce(session)
    return Recorded(session, [seat.state.name for seat in earners], session.skipped)


@transaction.atomic
def correct(user: User, campaign_id: str, session_id: str, correction: Correction) -> Recorded:
    gm = locked_gm(user, campaign_id)
    session = get_object_or_404(gm.campaign.sessions, pk=session_id)
    if session.ended is None:
        raise Refused(Refusal("session_running", f"{session} is still running, so there is nothing to correct."))
    had_recap, before = bool(session.recap), (session.xp, session.shifts)
    for field, value in correction.model_dump(exclude_none=True, exclude={"total"}).items():
        setattr(session, field, value)
    if correction.total is not None:
        session.xp = correction.total
    elif correction.hours is not None or correction.bonus is not None:
        session.xp = session_xp(session.hours, session.bonus)
    session.save()
    publish(gm.campaign.topic)
    if not had_recap:
        _announce(session)
    if before == (session.xp, session.shifts):
        return Recorded(session, [], [])
    return _bring_awards_to(gm, session, session.xp, session.shifts)


@transaction.atomic
def delete_latest(user: User, campaign_id: str, session_id: str) -> Recorded:
    """Delete the latest session, started or recorded by mistake, and take back what it awarded."""
    gm = locked_gm(user, campaign_id)
    campaign = gm.campaign
    session = get_object_or_404(campaign.sessions, pk=session_id)
    if session != campaign.latest_session:
        raise Refused(Refusal("not_latest", f"Only the latest session can be deleted. Correct {session} instead."))
    taken_back = _bring_awards_to(gm, session, 0, 0)
    campaign.latest_session = campaign.sessions.exclude(pk=session_id).last()
    campaign.save(update_fields=["latest_session"])
    campaign.sessions.filter(pk=session_id).delete()
    publish(campaign.topic)
    return taken_back


def awarded_names(session: Session) -> list[str]:
    awards = session.awards.select_related("character__ledger")
    return list({award.character_id: award.character.name for award in awards}.values())


def still_awarded(gm: Member, session: Session) -> list[str]:
    """Name the characters that a correction would reach: those still in the party whose award is not undone."""
    firsts = {award.character_id: award.entry for award in session.awards.order_by("-entry")}
    seats = (seat for seat in party_seats(gm) if seat.id in firsts)
    return [seat.state.name for seat in seats if firsts[seat.id] not in undone(seat.ledger)]


def _current(campaign: Campaign) -> Session:
    if campaign.latest_session is None or not campaign.session_running:
        number = next_number(campaign)
        limits.SESSIONS.check(number - 1)
        campaign.latest_session = campaign.sessions.create(number=number)
        campaign.save(update_fields=["latest_session"])
        publish(campaign.topic)
    return campaign.latest_session


def _earn(seat: Seat, session: Session, earning: SessionAwarded | SessionCorrected) -> None:
    entry = act(seat.user, seat.id, Earn(earning=earning)).receipt.entry
    assert entry is not None  # Only a purchase ever waits.
    session.awards.create(character=seat.character, entry=entry, xp=earning.xp, shifts=earning.shifts)


def _bring_awards_to(gm: Member, session: Session, xp: int, shifts: int) -> Recorded:
    """Correct a session's awards to this much XP and this many shifts.

    It reaches those who had the award, even if they have since died or retired, and never a later arrival,
    unless a catch-up would leave them ahead.
    """
    seats = {seat.id: seat for seat in locked_party(gm)}
    lines: dict[str, list[Award]] = defaultdict(list)
    for award in session.awards.select_related("character__ledger"):
        lines[award.character_id].append(award)
    outcome, lost = Recorded(session, [], []), 0
    for character_id, awards in lines.items():
        character = awards[0].character
        if (seat := seats.get(character_id)) is None:
            outcome.skipped.append((character.name, "deleted" if character.deleted else "has left"))
            continue
        taken_back = undone(seat.ledger)
        if awards[0].entry in taken_back:
            outcome.skipped.append((character.name, "award undone"))
            continue
        held = [award for award in awards if award.entry not in taken_back]
        more_xp, more_shifts = xp - sum(one.xp for one in held), shifts - sum(one.shifts for one in held)
        if more_xp or more_shifts:
            more = SessionCorrected(session=session.number, xp=more_xp, shifts=more_shifts, corrects=held[-1].entry)
            _earn(seat, session, more)
            outcome.awarded.append(character.name)
            lost = max(lost, -more_xp)
    if lost:
        outcome.awarded.extend(_level_latecomers(gm, session, set(lines), lost))
    return outcome


def _level_latecomers(gm: Member, session: Session, played: set[str], lost: int) -> list[str]:
    """Take up to `lost` XP back from latecomers whose catch-up now puts them ahead of all who played the session."""
    party = [seat for seat in party_seats(gm) if not seat.character.is_draft]
    most = max(seat.state.xp_earned for seat in party if seat.id in played)
    levelled = []
    for seat in party:
        lead = seat.state.xp_earned - most
        corrections = catch_up_corrections(session.number, lost, lead, _catch_ups(seat, session)) if lead > 0 else []
        for correction in corrections:
            act(seat.user, seat.id, Earn(earning=correction))
        if corrections:
            levelled.append(seat.state.name)
    return levelled


def _catch_ups(seat: Seat, session: Session) -> dict[int, int]:
    """The XP that still stands from each catch-up since a session, by ledger line."""
    lines = seat.ledger.entries.filter(kind="award", created__gte=session.ended).exclude(number__in=undone(seat.ledger))
    return catch_ups_left((line.number, line.read_change(EMBERWATCH)) for line in lines.order_by("number"))


def _announce(session: Session) -> None:
    if session.recap:
        announce(session.campaign, "recaps", f"{session}: {session.xp} XP", session.recap)
