"""API routes for a character's Talents in full, and for the updates on offer."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from accounts.access import current_user
from characters.access import seat_at
from compendium.held import held_talents, offered_updates
from rules.emberwatch.growth.differences import Difference
from rules.emberwatch.talents.talent import Talent

router = Router(tags=["compendium"])


class CounterState(BaseModel):
    name: str
    left: int
    maximum: int | None


class HeldTalent(BaseModel):
    talent: Talent
    choice: str | None
    times: int
    counters: list[CounterState]
    may_change_choice: bool


class OfferedUpdate(BaseModel):
    name: str
    differences: list[Difference]
    action: dict[str, str | int]
    needs_choice: bool


@router.get("/characters/{slug:character_id}/talents", response=list[HeldTalent])
def read_held_talents(request: HttpRequest, character_id: str) -> list[HeldTalent]:
    return [
        HeldTalent(
            talent=held.talent,
            choice=held.taken.choice,
            times=held.times,
            counters=[CounterState(name=t.counter.name, left=t.left, maximum=t.maximum) for t in held.tracks],
            may_change_choice=held.may_rechoose,
        )
        for held in held_talents(seat_at(current_user(request), character_id).state)
    ]


@router.get("/characters/{slug:character_id}/updates", response=list[OfferedUpdate])
def read_updates(request: HttpRequest, character_id: str) -> list[OfferedUpdate]:
    """List the newer versions on offer of the character's Talents and gear.

    To accept one, POST its `action` to the character's actions.
    """
    seat = seat_at(current_user(request), character_id).require_actor()
    return [OfferedUpdate.model_validate(each, from_attributes=True) for each in offered_updates(seat.state, seat.book)]
