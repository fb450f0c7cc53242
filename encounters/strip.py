"""The strip: the panel at the top of a character's sheet that shows the fight and their turn.

A prompt marks each sheet that is in a fight. Every sheet loads its prompts anyway, so the others make no extra query.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import F, QuerySet

from campaigns.models import Campaign, Roll
from characters.access import Seat
from characters.models import Prompt
from characters.models.prompts import FIGHT
from common.queries import prepared
from encounters.models import stored_fight
from rules.emberwatch.combat.encounters import Encounter, Hero, Phase, Turn
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.reminders import Reminders, reminders
from rules.emberwatch.combat.zones import Zone

# Far more rolls than two rounds hold. The limit only matters in a fight that was left open.
LATEST_ROLLS = 60


def mark_sheets(campaign: Campaign, encounter: Encounter) -> None:
    """Marks the sheets that are in the fight, and no others."""
    mark = {"campaign": campaign.pk}
    marks = Prompt.objects.filter(kind=FIGHT, character__campaign=campaign, data__campaign=campaign.pk)
    wanted = set() if encounter.stage == "setup" else {hero.id for hero in encounter.heroes}
    marked = set(marks.values_list("character", flat=True))
    # The absent keep their mark, so that an undone death brings the strip back with it.
    if stale := marked - wanted - {hero.id for hero in encounter.absent}:
        marks.filter(character__in=stale).delete()
    # Dated early, so that the strip stays above whatever else waits.
    first = campaign.created
    Prompt.objects.bulk_create(
        Prompt(character_id=each, kind=FIGHT, data=mark, created=first) for each in wanted - marked
    )


def reminders_of(seat: Seat, state: Encounter, rolls: Sequence[Roll], round_began: datetime) -> Reminders:
    """Work out a character's Actions and Reactions left this round, from the rolls that this user may see."""
    seen = [roll for roll in rolls if not roll.hidden or seat.is_gm or roll.user_id == seat.user.pk]
    seen = [roll for roll in seen if not roll.record.taken_back]
    this_round = [roll.record for roll in seen if roll.created >= round_began]
    last_round = [roll.record for roll in seen if roll.created < round_began]
    return reminders(seat.sheet, state.turn(seat.id), this_round, last_round)


class Strip(NamedTuple):
    """What one character's sheet shows of the fight."""

    state: Encounter
    hero: Hero
    turn: Turn
    phase: Phase | None
    left: Reminders
    # The GM's request for initiative is still open.
    asked: bool
    round_began: datetime | None = None

    @property
    def in_phase(self) -> bool:
        return self.phase is not None and self.hero.id in self.phase.fighters

    @property
    def is_my_turn(self) -> bool:
        return self.in_phase and not self.turn.ended

    def struck_by(self, roll_id: str) -> list[Enemy]:
        """The enemies in sight that a roll was sent to."""
        return [enemy for enemy in self.state.enemies if roll_id in enemy.struck_by and enemy.shown != "hidden"]

    @property
    def foes(self) -> list[Enemy]:
        return self.state.visible_foes

    @property
    def zones(self) -> list[Zone]:
        return [zone for enemy in self.state.enemies if enemy.shown != "hidden" for zone in enemy.active_zones]

    @property
    def allies(self) -> list[Enemy]:
        return self.state.summoned_by(self.hero.id)


@prepared
def _recent_rolls(campaign_id: str, character_id: str) -> QuerySet[Roll]:
    """A character's rolls of this round and the last, newest first."""
    since = F("campaign__fight__last_round_began")
    return Roll.objects.filter(campaign=campaign_id, character=character_id, created__gte=since)[:LATEST_ROLLS]


def strip_for(seat: Seat) -> Strip | None:
    """The character's strip, if they are in a fight."""
    if not (seat.campaign and seat.may_act and seat.state.active):
        return None
    fight = stored_fight(seat.campaign.pk)
    if fight is None or (state := Encounter.model_validate(fight.data)).stage == "setup":
        return None
    rolls = _recent_rolls(seat.campaign.pk, seat.id)[::-1]
    state = state.with_returned(seat.id).without_lapsed_summons({seat.id: seat.state})
    state = state.answered_by(seat.id, (roll.record for roll in rolls))
    left = reminders_of(seat, state, rolls, fight.round_began)
    return Strip(
        state,
        state.hero(seat.id) or Hero(id=seat.id),
        state.turn(seat.id),
        state.phase,
        left,
        fight.call_id is not None,
        fight.round_began,
    )
