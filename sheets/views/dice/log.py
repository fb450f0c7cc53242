"""The roll log on a sheet."""

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.models import Roll
from characters.access import Seat
from characters.rolls import visible_rolls
from sheets.views.frame import Context, sheet_page

ROLLS_A_PAGE = 25


def page_of_rolls(request: HttpRequest, rolls: QuerySet[Roll]) -> Page[Roll]:
    return Paginator(rolls, ROLLS_A_PAGE).get_page(request.GET.get("page"))


@sheet_page("sheets/dice/character_log.html")
def character_log(request: HttpRequest, seat: Seat) -> Context:
    """Show the sheet's roll log.

    In a campaign it has the whole party's rolls, unless ?own asks for this character's.
    """
    whole_party = seat.is_member and "own" not in request.GET
    rolls = visible_rolls(seat.user)
    rolls = rolls.filter(campaign=seat.campaign) if whole_party else rolls.filter(character=seat.character)
    return {"page": page_of_rolls(request, rolls), "whole_party": whole_party}
