"""The list of sessions, and the form that ends, records or corrects one."""

from datetime import timedelta
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from pydantic import ValidationError

from accounts.access import current_user
from campaigns.access import gm_of, member_of
from campaigns.models import Session
from characters.access import party_seats
from common.forms import Typed, value_from
from common.pages import previous_page, saved
from common.problems import refusals_from
from party import sessions
from rules.emberwatch.growth.levels import USUAL_HOURS, session_xp
from rules.values import Value
from rules.words import counted, joined

PER_PAGE = 20
# A session that has run for longer was left running by mistake.
LONGEST_TIMED_HOURS = 12
# One that has run for less was started only to be recorded.
SHORTEST_TIMED_MINUTES = 8


class UnfinishedReport(Value):
    """The session form as typed so far, to be shown again whether or not it is valid."""

    number: Typed = ""
    hours: Typed = ""
    bonus: Typed = ""
    total: Typed = ""
    shifts: Typed = ""
    played: Typed = ""
    recap: Typed = ""


def _list_url(campaign_id: str) -> str:
    return reverse("party:sessions", args=[campaign_id])


@require_safe
def index(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(current_user(request), campaign_id)
    played = member.campaign.sessions.annotate(earners=Count("awards__character", distinct=True)).order_by("-number")
    page = Paginator(played, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "party/sessions.html", {"member": member, "page": page})


@require_POST
def start(request: HttpRequest, campaign_id: str) -> HttpResponse:
    session = sessions.start(current_user(request), campaign_id)
    return saved(request, previous_page(request) or _list_url(campaign_id), f"{session} has begun.")


@require_http_methods(["GET", "HEAD", "POST"])
def record(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    campaign = gm.campaign
    if "commit" in request.POST:
        report = value_from(sessions.Report, request.POST)
        recorded = sessions.record(gm.user, campaign_id, report)
        message = f"{recorded.session}: {report.xp} XP to {counted(len(recorded.awarded), 'character')}."
        return saved(request, campaign.get_absolute_url(), message + _skipped(recorded))
    running = campaign.latest_session if campaign.session_running else None
    blank = Session(number=sessions.next_number(campaign), hours=USUAL_HOURS)
    earners, skipped = sessions.split(campaign, party_seats(gm))
    start_from = {"hours": _hours_so_far(running)} if running else {}
    return _form(request, {"member": gm, "earners": earners, "skipped": skipped}, running or blank, start_from)


@require_http_methods(["GET", "HEAD", "POST"])
def correct(request: HttpRequest, campaign_id: str, session_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    session = get_object_or_404(gm.campaign.sessions.exclude(ended=None), pk=session_id)
    if "commit" in request.POST:
        report = value_from(sessions.Report, request.POST)
        correction = sessions.Correction(**report.model_dump(exclude={"number"}))
        recorded = sessions.correct(gm.user, campaign_id, session_id, correction)
        reached = f" for {counted(len(recorded.awarded), 'character')}" if recorded.awarded else ""
        return saved(request, _list_url(campaign_id), f"Corrected {session}{reached}.{_skipped(recorded)}")
    edited = session.xp != session_xp(session.hours, session.bonus)
    context = {"member": gm, "awarded": sessions.still_awarded(gm, session)}
    return _form(request, context, session, {"total": str(session.xp)} if edited else {})


@require_POST
def delete(request: HttpRequest, campaign_id: str, session_id: str) -> HttpResponse:
    recorded = sessions.delete_latest(current_user(request), campaign_id, session_id)
    taken = f", and took its award back from {joined(recorded.awarded)}" if recorded.awarded else ""
    return saved(request, _list_url(campaign_id), f"Deleted {recorded.session}{taken}.{_skipped(recorded)}")


def _form(request: HttpRequest, context: dict[str, Any], session: Session, start_from: dict[str, str]) -> HttpResponse:
    """Show the session form. A POST that does not commit previews what the figures typed so far would award."""
    stored = {name: str(getattr(session, name)) for name in ("number", "bonus", "shifts", "recap", "played")}
    typed = stored | {"hours": f"{session.hours:g}"} | start_from
    if request.POST:
        typed = dict(value_from(UnfinishedReport, request.POST))
    context = context | {"session": session, "typed": typed, "problems": [], "report": None, "by_the_book": ""}
    try:
        report = sessions.Report(**{name: typed[name] for name in ("hours", "bonus", "total") if typed.get(name)})
    except ValidationError as error:
        context["problems"] = refusals_from(error)
    else:
        context |= {"report": report, "by_the_book": session_xp(report.hours, report.bonus)}
    return render(request, "party/session_form.html", context)


def _hours_so_far(session: Session) -> str:
    minutes = (timezone.now() - session.started) // timedelta(minutes=1)
    timed = SHORTEST_TIMED_MINUTES <= minutes <= LONGEST_TIMED_HOURS * 60
    return f"{round(minutes / 60, 2) if timed else USUAL_HOURS:g}"


def _skipped(recorded: sessions.Recorded) -> str:
    return f" Skipped {joined(f'{name} ({why})' for name, why in recorded.skipped)}." if recorded.skipped else ""
