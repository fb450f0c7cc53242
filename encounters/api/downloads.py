"""API routes that download stat blocks: as cards to print, and as a pack."""

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from accounts.access import current_user
from campaigns.access import gm_of
from encounters import cards

router = Router(tags=["encounters"])


@router.get("/campaigns/{slug:campaign_id}/stat-block-cards")
def download_cards(request: HttpRequest, campaign_id: str, asked: Query[cards.WantedCards]) -> HttpResponse:
    """Download a PDF of stat block cards: a `prepared` encounter's, the bestiary's at a `level`, or the GM's own."""
    return cards.cards_file(gm_of(current_user(request), campaign_id), asked)


@router.get("/campaigns/{slug:campaign_id}/stat-block-pack")
def download_pack(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The GM's own stat blocks, as a homebrew pack."""
    return cards.pack_file(gm_of(current_user(request), campaign_id))
