"""Starting, editing and finishing drafts. A draft is an unfinished character's build, saved at each change."""

from collections.abc import Callable, Mapping

from django.db import transaction
from django.http import Http404

from accounts.models import User
from campaigns.access import member_of
from characters import mirrors, prose
from characters.access import Seat, seat_at
from characters.approvals import ask_about_past_xp, ask_about_size
from characters.models import Character
from characters.writing import author_at, lock_campaign, locked_seat
from common import limits
from common.events import publish
from ledger.writer import start
from rules.emberwatch.creation.build import Build
from rules.emberwatch.creation.checks import Review, review
from rules.emberwatch.game import EMBERWATCH
from rules.values import Refusal, Refused


def build_of(character: Character) -> Build:
    return Build.model_validate(character.draft)


def xp_needs_approval(seat: Seat) -> bool:
    """Whether a draft's XP already earned waits for a GM. It does in a campaign, unless the draft is the GM's own."""
    return seat.campaign is not None and not (seat.is_owner and seat.is_gm)


def as_it_starts(build: Build, seat: Seat) -> Build:
    """Return the build without any XP that waits for the GM."""
    return build.but(earned_xp=0) if build.earned_xp and xp_needs_approval(seat) else build


def reviewed(build: Build, seat: Seat) -> Review:
    """Check a build against the rules of the seat's campaign. All the homebrew that it names is fetched at once."""
    seat.book.talents.load(pick.talent for pick in build.talents)
    seat.book.items.load(build.gear)
    return review(as_it_starts(build, seat), seat.book)


@transaction.atomic
def start_draft(
    user: User, build: Build, *, campaign_id: str | None = None, concept: Mapping[str, str] | None = None
) -> Character:
    limits.CHARACTERS.check(user.characters.count())
    campaign = None
    if campaign_id:
        lock_campaign(campaign_id)
        campaign = member_of(user, campaign_id).campaign
        limits.PARTY.check(campaign.characters.filter(deleted=None).count())
    character = Character.objects.create(owner=user, campaign=campaign, draft=build.model_dump(mode="json"))
    prose.begin(character, concept or {})
    publish(*character.topics)
    return character


def _locked_draft(user: User, character_id: str) -> Seat:
    seat = locked_seat(user, character_id)
    if not seat.may_see:
        raise Http404
    if not seat.require_owner().character.is_draft:
        raise Refused(Refusal("finished", f"{seat.character.name} is finished. Make changes on the sheet."))
    return seat


@transaction.atomic
def edit_draft(user: User, character_id: str, edit: Callable[[Build, Seat], Build]) -> Seat:
    """Apply `edit` to the draft's current build, under a lock, so that a change from another tab is never lost."""
    seat = _locked_draft(user, character_id)
    data = edit(build_of(seat.character), seat).model_dump(mode="json")
    seat.character.draft = Build.model_validate(data).model_dump(mode="json")
    seat.character.save(update_fields=["draft"])
    publish(*seat.character.topics)
    return seat


def edit_draft_unlocked(user: User, character_id: str, edit: Callable[[Build, Seat], Build]) -> Seat:
    """Apply a slow edit to a draft, working it out before the lock is taken.

    The edit runs again, under the lock, only if the draft changed meanwhile.
    """
    seat = seat_at(user, character_id).require_owner()
    before = build_of(seat.character) if seat.character.is_draft else None
    after = before and edit(before, seat)
    return edit_draft(user, character_id, lambda build, seat: after if after and build == before else edit(build, seat))


@transaction.atomic
def finish(user: User, character_id: str) -> Seat:
    seat = _locked_draft(user, character_id)
    character = seat.character
    build = build_of(character)
    verdict = reviewed(build, seat)
    if verdict.problems:
        raise Refused(*verdict.problems)
    character.ledger = start(EMBERWATCH, verdict.character, author_at(seat), f"Created {verdict.character.name}")
    character.draft = {}
    character.save(update_fields=["ledger", "draft"])
    mirrors.fill(character, character.ledger, verdict.character)
    ask_about_size(seat)
    if build.earned_xp and xp_needs_approval(seat):
        ask_about_past_xp(seat, build.earned_xp)
    publish(*character.topics)
    return seat


@transaction.atomic
def create(
    user: User, build: Build, *, campaign_id: str | None = None, concept: Mapping[str, str] | None = None
) -> Seat:
    """Create a finished character from a build. If it is refused, no draft is left behind."""
    return finish(user, start_draft(user, build, campaign_id=campaign_id, concept=concept).pk)
