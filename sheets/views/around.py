"""Loads what surrounds every section of a sheet: prompts, notices, the fight and the roll just made."""

from datetime import timedelta
from functools import cached_property
from hashlib import sha256

from django.http import HttpRequest
from django.utils import timezone

from campaigns.models import Roll
from characters import incoming, notices, prompts
from characters.access import Seat
from characters.models import Prompt
from characters.models.prompts import FIGHT
from characters.rolls import find_roll
from compendium.held import Update, offered_updates
from dice.tray import ROLLED
from encounters.jinja import fight_strip
from encounters.strip import Strip

HITS = (incoming.ROLLED, incoming.WAITING)
# How long a quick roll's dice stay when the page is drawn again.
DICE_STAY = timedelta(minutes=1)
# The session's key for the updates that a player has been told of, by character.
UPDATES_SEEN = "updates_seen"


def talent_updates(seat: Seat) -> list[Update]:
    return offered_updates(seat.state.but(items=()), seat.book)


def mark_of(update: Update) -> str:
    """Return a short hash that identifies the offered version of a Talent."""
    return sha256(update.offered.model_dump_json().encode()).hexdigest()[:8]


class Around:
    """The prompts, notices, fight strip and latest roll that a sheet's frame shows.

    Each part is loaded when first asked for, so a drawer, which has no frame, makes no query for it.
    """

    def __init__(self, request: HttpRequest, seat: Seat) -> None:
        self.request, self.seat = request, seat

    @cached_property
    def _waiting(self) -> list[Prompt]:
        return prompts.waiting(self.seat)

    @property
    def prompts(self) -> list[Prompt]:
        """The prompts that need an answer, apart from hits."""
        return [prompt for prompt in self._waiting if prompt.kind not in (FIGHT, *HITS, *notices.KINDS)]

    @property
    def hits(self) -> list[Prompt]:
        """The hits that wait, oldest first, after the one whose Soak is rolled."""
        return [prompt for kind in HITS for prompt in self._waiting if prompt.kind == kind]

    @property
    def notices(self) -> list[Prompt | str]:
        """News for the player, newest first. A plain notice is given as its sentence."""
        news = (prompt for prompt in reversed(self._waiting) if prompt.kind in notices.KINDS and self.seat.is_owner)
        return [prompt.data["text"] if prompt.kind == notices.NOTICE else prompt for prompt in news]

    @cached_property
    def updates(self) -> list[Update]:
        """The updates to homebrew Talents that the player has not dismissed. Only on the Play tab, outside a fight."""
        seat = self.seat
        has_homebrew = any(taken.talent.source == "homebrew" for taken in seat.state.talents)
        if not (has_homebrew and seat.is_owner and self.request.path == seat.character.get_absolute_url()):
            return []
        seen = self.request.session.get(UPDATES_SEEN, {}).get(seat.id, ())
        return [] if self.strip else [update for update in talent_updates(seat) if mark_of(update) not in seen]

    @cached_property
    def strip(self) -> Strip | None:
        marks = (fight_strip(self.seat, prompt) for prompt in self._waiting if prompt.kind == FIGHT)
        return next(filter(None, marks), None)

    @cached_property
    def roll(self) -> Roll | None:
        """The roll just made, until a minute or its round has passed."""
        roll_id = self.request.GET.get(ROLLED, "")
        if not (roll_id.isascii() and roll_id.isalnum() and self.seat.may_act):
            return None
        since = timezone.now() - DICE_STAY
        since = max(since, self.strip.round_began or since) if self.strip else since
        roll = find_roll(self.seat.user, roll_id)
        return roll if roll and roll.character_id == self.seat.id and roll.created >= since else None
