"""Operations on a draft that the builder's pages and the drafts API share."""

from collections.abc import Mapping
from typing import Annotated

from django.db import transaction

from accounts.models import User
from campaigns.access import member_of
from campaigns.models import Campaign, Member
from characters import drafts
from characters.access import Seat, party_seats
from characters.models import Character
from characters.writing import locked_seat
from common import limits
from common.randomness import system_dice
from compendium.books import book_for
from rules.emberwatch.book import Book
from rules.emberwatch.character import Character as State
from rules.emberwatch.creation import filling
from rules.emberwatch.creation.build import Build, character_from
from rules.emberwatch.creation.chance import any_of
from rules.emberwatch.creation.filling_skills import spend_xp
from rules.emberwatch.creation.outlook import Outlook, outlook
from rules.emberwatch.creation.ready_made import READY_MADE
from rules.emberwatch.creation.roles import DRIVES, ROLES
from rules.emberwatch.definitions import InstinctKey, listed, one_of
from rules.emberwatch.sheet import Sheet
from rules.values import Line, Refusal, Refused, Value

STARTS = ("blank", "random", "guided", *READY_MADE)
FILLERS = {**filling.FILLERS, "xp": spend_xp, "review": filling.fill_all}


class Answers(Value):
    """The answers to a guided start's questions. Any that is left out is chosen at random."""

    role: Annotated[str, one_of(ROLES, "role"), listed(ROLES)] | None = None
    species: Line = ""
    # The Instinct that drives the character.
    drive: InstinctKey | None = None


def begin(user: User, start: str, campaign: Campaign | None = None, answers: Answers | None = None) -> Character:
    if start not in STARTS:
        raise Refused(Refusal("unknown_start", f"Start from one of these: {', '.join(STARTS)}."))
    build, concept, book = Build(), None, book_for(user.pk, campaign)
    if start in ("random", "guided"):
        answers = answers or Answers()
        role = ROLES[answers.role or any_of(system_dice, ROLES)]
        build = filling.guided_build(role, book, system_dice, species=answers.species, drive=answers.drive or "")
        concept = {"drives": f"{DRIVES[answers.drive]}."} if answers.drive else None
    elif start in READY_MADE:
        build, concept = _with_talents_on_offer(READY_MADE[start].build, book), READY_MADE[start].concept
    return drafts.start_draft(user, build, campaign_id=campaign.pk if campaign else None, concept=concept)


def _with_talents_on_offer(build: Build, book: Book) -> Build:
    """Replace any Talent that this table has banned or switched off."""
    kept = tuple(pick for pick in build.talents if pick.talent in book.talents)
    return filling.fill_talents(build.but(talents=kept), book, system_dice)


def filled(build: Build, seat: Seat, step: str) -> Build:
    """Return the build with one step's missing choices made. The step "review" fills every step."""
    if step not in FILLERS:
        raise Refused(Refusal("unknown_step", f"Fill one of these steps: {', '.join(FILLERS)}."))
    return FILLERS[step](drafts.as_it_starts(build, seat), seat.book, system_dice).but(earned_xp=build.earned_xp)


def party_of(member: Member, owner_id: object) -> list[State]:
    """List the characters that a new one of this owner would join: the active ones, and other players' drafts.

    Their sheets may be private, so show only what none of them has.
    """
    seats = party_seats(member)
    begun = (each.character for each in seats if each.character.is_draft and each.character.owner_id != owner_id)
    return [
        *(each.state for each in seats if not each.character.is_draft and each.state.active),
        *(character_from(drafts.build_of(each), Book()) for each in begun),
    ]


def outlook_of(seat: Seat, sheet: Sheet) -> Outlook:
    draft = seat.character
    party = party_of(member_of(seat.user, draft.campaign_id), draft.owner_id) if draft.campaign_id else []
    return outlook(sheet, party, drafts.build_of(draft).spells)


@transaction.atomic
def finish(user: User, character_id: str) -> Seat:
    """Finish a draft, and put its spells in the new character's spellbook."""
    spells = drafts.build_of(locked_seat(user, character_id).character).spells
    seat = drafts.finish(user, character_id)
    limits.SPELLS.check(0, adding=len(spells))
    for spell in spells:
        seat.character.spells.create(data=spell.model_dump(mode="json"))
    return seat


@transaction.atomic
def create(
    user: User, build: Build, *, campaign_id: str | None = None, concept: Mapping[str, str] | None = None
) -> Seat:
    """Create a finished character, with its spells. If it is refused, no draft is left behind."""
    return finish(user, drafts.start_draft(user, build, campaign_id=campaign_id, concept=concept).pk)
