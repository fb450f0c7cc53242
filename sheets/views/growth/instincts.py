"""Shifting Instincts, the chart of their drift, and the GM's offers."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import current_user
from campaigns.access import gm_of
from characters import past, shifting
from characters.access import Seat, seat_at
from common.forms import value_from
from common.pages import previous_page, saved
from rules.emberwatch.actions.shifts import Shift, ShiftOffer
from rules.emberwatch.definitions import GROWTH, INSTINCTS
from rules.words import counted
from sheets.views.frame import Context, sheet_page, undo_button

MOMENTS_A_PAGE = 25
MOST_DRAWN = 200
WIDTH, FLOOR, TOP = 120, 48, 4


class Trace(NamedTuple):
    """One Instinct's line on the drift chart."""

    name: str
    start: int
    now: int
    path: str
    # Where it moved: x, y, and why.
    dots: list[tuple[int, int, str]]


def _trace(key: str, moments: list[past.Moment]) -> Trace:
    drawn = [moment.move for moment in moments[-MOST_DRAWN:]]
    highest = max(GROWTH.max_instinct, *(move.instincts[key] for move in drawn))
    points = [
        (WIDTH * place // len(drawn), FLOOR - (FLOOR - TOP) * move.instincts[key] // highest, move)
        for place, move in enumerate(drawn)
    ]
    moved = [(x, y, move) for x, y, move in points if key in move.by]
    path = f"M0 {points[0][1]}" + "".join(f"H{x}V{y}" for x, y, _ in moved) + f"H{WIDTH}"
    dots = [(x, y, move.reason) for x, y, move in moved]
    return Trace(INSTINCTS[key].name, moments[0].move.instincts[key], drawn[-1].instincts[key], path, dots)


@sheet_page("sheets/growth/instincts.html")
def section(request: HttpRequest, seat: Seat) -> Context:
    moments = past.instinct_moments(seat)
    page = Paginator(moments[::-1], MOMENTS_A_PAGE).get_page(request.GET.get("page"))
    return {
        "traces": [_trace(key, moments) for key in INSTINCTS] if len(moments) > 1 else [],
        "page": page,
        "rows": [
            (moment, [(moment.move.instincts[key], moment.move.by.get(key, 0)) for key in INSTINCTS]) for moment in page
        ],
    }


def _back(request: HttpRequest, character_id: str) -> str:
    return previous_page(request) or reverse("sheets:grow", args=[character_id], query={"show": "instincts"})


@require_POST
def offer_shift(request: HttpRequest, character_id: str) -> HttpResponse:
    seat = seat_at(current_user(request), character_id)
    terms = value_from(ShiftOffer, request.POST)
    shifting.offer(seat, terms)
    return saved(request, _back(request, character_id), f"Offered to {seat.state.name}.")


@require_http_methods(["GET", "HEAD", "POST"])
def offer_to_party(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    if request.method != "POST":
        context = {"campaign": gm.campaign, "instincts": INSTINCTS.values()}
        return render(request, "sheets/growth/party_offer.html", context)
    terms = value_from(ShiftOffer, request.POST)
    offers = shifting.offer_to_party(current_user(request), campaign_id, terms)
    return saved(request, gm.campaign.get_absolute_url(), f"Offered to {counted(len(offers), 'character')}.")


@require_POST
def answer_offer(request: HttpRequest, character_id: str, offer_id: str) -> HttpResponse:
    reply = value_from(shifting.Answer, request.POST)
    if outcome := shifting.answer(current_user(request), character_id, offer_id, reply):
        return saved(request, _back(request, character_id), outcome.receipt.label, undo_button(outcome))
    return saved(request, _back(request, character_id), "The offer is closed, and nothing has changed.")


@require_POST
def ask_for_shift(request: HttpRequest, character_id: str) -> HttpResponse:
    shift = value_from(Shift, request.POST)
    approval = shifting.ask(current_user(request), character_id, shift)
    return saved(request, _back(request, character_id), f"Asked the GM for {approval.label}.")
