"""API routes for taking a hit step by step, for what waits on a sheet, and for the odds of a purchase."""

from typing import Any, Self

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel

from accounts.access import current_user
from characters import incoming
from characters.access import seat_at
from characters.api.sheets import ACTION_REPLIES, Done, Waiting, reply_to
from characters.models import Prompt
from play import hits, sending, waiting
from play.party import campaign_id_of
from rules.emberwatch.actions.wealth import Acquire
from rules.emberwatch.combat.hits import Blow, Guard, Hit, Reaction
from rules.emberwatch.combat.soaking import outlook, prepare_soak
from rules.emberwatch.dice.odds import odds
from rules.values import Line, granted

router = Router(tags=["table"])


class Pending(BaseModel):
    id: str
    kind: str
    data: dict[str, Any]

    @classmethod
    def of(cls, prompt: Prompt) -> Self:
        return cls(id=prompt.pk, kind=prompt.kind, data=prompt.data)


class SoakOrder(Guard):
    # A new hit, or the id of one that is waiting.
    hit: Hit | Line


class HitOdds(BaseModel):
    soak_dice: int
    expected_loss: float
    unhurt: float
    down: float
    dead: float


class PurchaseOdds(BaseModel):
    cost: int
    dice: int
    keep: int | None
    chance: float


class SoakRolled(BaseModel):
    id: str
    blow: Blow
    steps: list[tuple[str, int]]
    # The HP lost if the character does not Dodge.
    loss: int


@router.get("/characters/{slug:character_id}/waiting", response=list[Pending])
def list_waiting(request: HttpRequest, character_id: str) -> list[Pending]:
    """List what waits for the player's answer: hits, hits whose Soak is rolled, spells and a called Rest."""
    return [Pending.of(prompt) for prompt in waiting.waiting(seat_at(current_user(request), character_id))]


@router.delete("/characters/{slug:character_id}/waiting/{slug:prompt_id}", response={204: None})
def dismiss_waiting(request: HttpRequest, character_id: str, prompt_id: str) -> Status[None]:
    waiting.dismiss(current_user(request), character_id, prompt_id)
    return Status(204, None)


@router.post("/characters/{slug:character_id}/hits", response={201: Pending})
def leave_hit(request: HttpRequest, character_id: str, hit: Hit) -> Status[Pending]:
    """Leaves a hit for the player to soak."""
    seat = seat_at(current_user(request), character_id).require_actor()
    campaign_id_of(seat)
    return Status(201, Pending.of(incoming.send_hit(seat.character, hit)))


@router.post("/characters/{slug:character_id}/soak/odds", response=HitOdds)
def soak_odds(request: HttpRequest, character_id: str, order: SoakOrder) -> HitOdds:
    seat = seat_at(current_user(request), character_id)
    hit = hits.waiting_hit(seat, order.hit) if isinstance(order.hit, str) else order.hit
    prepared = granted(prepare_soak(seat.sheet.creature, hit, order, seat.sheet.rules))
    ahead = outlook(seat.sheet.creature, prepared.blow, prepared.soak_dice.total, prepared.vulnerable_dice)
    return HitOdds(
        soak_dice=prepared.soak_dice.total, **{name: float(value) for name, value in ahead._asdict().items()}
    )


@router.post("/characters/{slug:character_id}/soak", response={201: SoakRolled})
def roll_soak(request: HttpRequest, character_id: str, order: SoakOrder) -> Status[SoakRolled]:
    """Rolls the Soak dice and keeps them. The sheet does not change until the hit is applied."""
    prompt = hits.roll_soak(current_user(request), character_id, order.hit, order)
    blow = Blow.model_validate(prompt.data)
    return Status(201, SoakRolled(id=prompt.pk, blow=blow, steps=list(blow.steps.parts), loss=blow.loss))


@router.post("/characters/{slug:character_id}/soak/{slug:prompt_id}/apply", response=ACTION_REPLIES)
def apply_hit(request: HttpRequest, character_id: str, prompt_id: str, body: Reaction) -> Status[Done | Waiting]:
    return Status(*reply_to(hits.land(current_user(request), character_id, prompt_id, body)))


@router.post("/characters/{slug:character_id}/waiting/{slug:prompt_id}/receive", response=ACTION_REPLIES)
def receive_spell(
    request: HttpRequest, character_id: str, prompt_id: str, answer: sending.Answer
) -> Status[Done | Waiting]:
    return Status(*reply_to(sending.answer_spell(current_user(request), character_id, prompt_id, answer)))


@router.post("/characters/{slug:character_id}/acquire/odds", response=PurchaseOdds)
def purchase_odds(request: HttpRequest, character_id: str, order: Acquire) -> PurchaseOdds:
    seat = seat_at(current_user(request), character_id).require_actor()
    bid = granted(order.bid(seat.state, seat.table))
    pool = bid.prepared.pool
    return PurchaseOdds(cost=bid.cost, dice=pool.dice, keep=pool.keep, chance=float(odds(pool).at_least(bid.cost)))
