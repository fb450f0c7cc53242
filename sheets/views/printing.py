"""Views that download a character, a party or a blank sheet as a PDF."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import current_user
from campaigns.access import gm_of
from characters.access import party_seats, seat_at
from common.forms import value_from
from common.printing import Paper, pdf_download
from rules.values import Value
from sheets.exports.printed import Document, print_blank, print_character, print_party


class Choices(Value):
    document: Document = "sheet"
    paper: Paper = "a4"
    private_notes: bool = False


@require_safe
def character_pdf(request: HttpRequest, character_id: str) -> HttpResponse:
    seat, choices = seat_at(current_user(request), character_id), value_from(Choices, request.GET)
    return pdf_download(print_character(seat, choices.document, choices.paper, choices.private_notes), seat.state.name)


@login_not_required
@require_safe
def blank_sheet(request: HttpRequest) -> HttpResponse:
    if "paper" not in request.GET:
        return render(request, "sheets/files/paper.html", {"title": "A blank sheet"})
    return pdf_download(print_blank(value_from(Choices, request.GET).paper), "Emberwatch sheet")


@require_safe
def party_summary(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    if "paper" not in request.GET:
        return render(request, "sheets/files/paper.html", {"title": "The party on one page"})
    return pdf_download(
        print_party(gm.campaign.name, party_seats(gm), value_from(Choices, request.GET).paper), gm.campaign.name
    )
