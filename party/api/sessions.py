"""API routes for sessions and their awards."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Annotated

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Router, Schema, Status
from pydantic import BaseModel, Field

from accounts.access import current_user
from campaigns.access import gm_of, member_of
from campaigns.models import Session
from characters.access import party_seats
from characters.api.characters import IdempotencyKey
from party import sessions

router = Router(tags=["sessions"])


class PlayedSession(Schema):
    id: str
    number: int
    played: date
    started: datetime
    ended: Annotated[datetime | None, Field(description="Null while it is running.")]
    hours: float
    bonus: int
    xp: int
    shifts: int
    recap: str


class Skipped(BaseModel):
    name: str
    reason: str


class AwardedSession(PlayedSession):
    awarded: Annotated[list[str], Field(description="The characters whose ledgers gained a line.")]
    skipped: list[Skipped]


class AwardPreview(BaseModel):
    xp: int
    awarded: Annotated[list[str], Field(description="The characters whom the award would reach.")]
    skipped: list[Skipped]


def _skipped(reasons: Iterable[tuple[str, str]]) -> list[Skipped]:
    return [Skipped(name=name, reason=reason) for name, reason in reasons]


def _reply(recorded: sessions.Recorded) -> AwardedSession:
    skipped = _skipped(recorded.skipped)
    return AwardedSession(**PlayedSession.from_orm(recorded.session).dict(), awarded=recorded.awarded, skipped=skipped)


@router.get("/campaigns/{slug:campaign_id}/sessions", response=list[PlayedSession])
def list_sessions(request: HttpRequest, campaign_id: str) -> QuerySet[Session]:
    return member_of(current_user(request), campaign_id).campaign.sessions.all()


@router.post("/campaigns/{slug:campaign_id}/sessions", response={201: AwardedSession, 200: AwardedSession})
def record_session(
    request: HttpRequest, campaign_id: str, report: sessions.Report, key: IdempotencyKey = ""
) -> Status[AwardedSession]:
    """Record a session and award its XP, ending the running one if there is one.

    A repeated `Idempotency-Key` awards nothing, and answers 200.
    """
    recorded = sessions.record(current_user(request), campaign_id, report, key)
    return Status(200 if recorded.repeated else 201, _reply(recorded))


@router.post("/campaigns/{slug:campaign_id}/sessions/preview", response=AwardPreview)
def preview_session(request: HttpRequest, campaign_id: str, report: sessions.Report) -> AwardPreview:
    """Preview what recording the session would award, and to whom. It changes nothing."""
    gm = gm_of(current_user(request), campaign_id)
    earners, skipped = sessions.split(gm.campaign, party_seats(gm))
    return AwardPreview(xp=report.xp, awarded=[seat.state.name for seat in earners], skipped=_skipped(skipped))


@router.post("/campaigns/{slug:campaign_id}/sessions/start", response={201: PlayedSession})
def start_session(request: HttpRequest, campaign_id: str) -> Status[Session]:
    return Status(201, sessions.start(current_user(request), campaign_id))


@router.patch("/campaigns/{slug:campaign_id}/sessions/{slug:session_id}", response=AwardedSession)
def correct_session(
    request: HttpRequest, campaign_id: str, session_id: str, correction: sessions.Correction
) -> AwardedSession:
    return _reply(sessions.correct(current_user(request), campaign_id, session_id, correction))


@router.delete("/campaigns/{slug:campaign_id}/sessions/{slug:session_id}", response=AwardedSession)
def delete_session(request: HttpRequest, campaign_id: str, session_id: str) -> AwardedSession:
    """Delete the latest session, and take back its award."""
    return _reply(sessions.delete_latest(current_user(request), campaign_id, session_id))
