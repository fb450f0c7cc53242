"""Operations on a draft that the builder's pages and the drafts API share."""

from accounts.models import User
from campaigns.models import Campaign
from characters import drafts
from characters.access import Seat
from characters.models import Character
from common.randomness import system_dice
from compendium.books import book_for
from rules.emberwatch.creation import filling
from rules.emberwatch.creation.build import Build
from rules.emberwatch.creation.ready_made import READY_MADE
from rules.values import Refusal, Refused

STARTS = ("blank", "random", *READY_MADE)
FILLERS = {**filling.FILLERS, "xp": filling.spend_xp, "review": filling.fill_all}


def begin(user: User, start: str, campaign: Campaign | None = None) -> Character:
    if start not in STARTS:
        raise Refused(Refusal("unknown_start", f"Start from one of these: {', '.join(STARTS)}."))
    build, concept = Build(), None
    if start == "random":
        build = filling.random_build(book_for(user.pk, campaign), system_dice)
    elif start in READY_MADE:
        build, concept = READY_MADE[start].build, READY_MADE[start].concept
    return drafts.start_draft(user, build, campaign_id=campaign.pk if campaign else None, concept=concept)


def filled(build: Build, seat: Seat, step: str) -> Build:
    """Return the build with one step's missing choices made at random. The step "review" fills every step."""
    if step not in FILLERS:
        raise Refused(Refusal("unknown_step", f"Fill one of these steps: {', '.join(FILLERS)}."))
    return FILLERS[step](build, seat.book, system_dice)
