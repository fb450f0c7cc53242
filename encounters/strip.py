"""The fight as one character's sheet shows it.

A prompt marks each sheet that is in a fight. The frame loads prompts anyway, so other sheets pay nothing.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import F, FilteredRelation, Q

from campaigns.models import Roll
from characters.access import Seat
from characters.models import Prompt
from encounters.models import Fight
from encounters.scene import Scene
from rules.emberwatch.combat.encounters import Encounter, Hero, Phase, Turn
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.reminders import Reminders, reminders

FIGHT = "fight"
# Far more than two rounds hold. It only bounds a fight that was left open.
LATEST_ROLLS = 60


def follow(scene: Scene) -> None:
    """Marks the sheets that are in the fight, and no others."""
    mark = {"campaign": scene.campaign.pk}
    marks = Prompt.objects.filter(kind=FIGHT, character__campaign=scene.campaign, data__campaign=scene.campaign.pk)
    wanted = set() if scene.state.stage == "setup" else set(scene.seats)
    marked = set(marks.values_list("character", flat=True))
    if marked - wanted:
        marks.exclude(character__in=wanted).delete()
    # Dated early, so that the strip stays above whatever else waits.
    first = scene.campaign.created
    Prompt.objects.bulk_create(
        Prompt(character_id=each, kind=FIGHT, data=mark, created=first) for each in wanted - marked
    )


def reminders_of(seat: Seat, state: Encounter, rolls: Sequence[Roll], round_began: datetime) -> Reminders:
    seen = [roll for roll in rolls if not roll.hidden or seat.is_gm or roll.user_id == seat.user.pk]
    this_round = [roll.record for roll in seen if roll.created >= round_began]
    last_round = [roll.record for roll in seen if roll.created < round_began]
    return reminders(seat.sheet, state.turn(seat.id), this_round, last_round)


class Strip(NamedTuple):
    state: Encounter
    hero: Hero
    turn: Turn
    phase: Phase | None
    left: Reminders
    # The GM's request for initiative is still open.
    asked: bool

    @property
    def in_phase(self) -> bool:
        return self.phase is not None and self.hero.id in self.phase.fighters

    @property
    def foes(self) -> list[Enemy]:
        return [each for each in self.state.enemies if each.shown != "hidden" and each.up and not each.summoner]

    @property
    def allies(self) -> list[Enemy]:
        return [each for each in self.state.enemies if each.summoner == self.hero.id]


def strip_for(seat: Seat) -> Strip | None:
    """In one query: the encounter, joined to this character's rolls of the last two rounds."""
    if not (seat.campaign and seat.may_act and seat.state.active):
        return None
    recent = Q(campaign__rolls__character=seat.id, campaign__rolls__created__gte=F("last_round_began"))
    fights = Fight.objects.filter(campaign=seat.campaign).annotate(
        roll=FilteredRelation("campaign__rolls", condition=recent)
    )
    columns = ("data", "round_began", "call", "roll__data", "roll__created", "roll__hidden", "roll__user")
    rows = list(fights.order_by("-roll__created").values_list(*columns)[:LATEST_ROLLS])
    if not rows or (state := Encounter.model_validate(rows[0][0])).stage == "setup":
        return None
    _, round_began, call, *_ = rows[0]
    rolls = [
        Roll(data=data, created=at, hidden=hidden, user_id=by) for *_, data, at, hidden, by in reversed(rows) if data
    ]
    state = state.answered_by(seat.id, (roll.record for roll in rolls))
    left = reminders_of(seat, state, rolls, round_began)
    return Strip(
        state, state.hero(seat.id) or Hero(id=seat.id), state.turn(seat.id), state.phase, left, call is not None
    )
