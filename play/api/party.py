"""API routes for what one character does to another, and what the GM does to the whole party."""

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel

from accounts.access import current_user
from campaigns.access import gm_of
from characters.access import seat_at
from characters.api.sheets import ACTION_REPLIES, Done, Waiting, reply_to
from common.randomness import system_dice
from play import gifts, party, sending, teamwork
from play.journal import JournalLine, journal
from rules.emberwatch.combat import breath
from rules.values import Line, Value

router = Router(tags=["table"])


class Touched(BaseModel):
    characters: list[str]


class Aid(Value):
    target: Line
    use_kit: bool = False


class Topic(BaseModel):
    category: str
    question: str


@router.post("/rolls/{slug:roll_id}/send", response=Touched)
def send_to_party(request: HttpRequest, roll_id: str, body: sending.Sending) -> Touched:
    """Send a logged attack or spell to members of the party.

    Damage waits as a hit, and Heal, Vigor, Influence, Expose, Bind, Force and Dispel as a spell to receive.
    """
    return Touched(characters=[seat.id for seat in sending.send_roll(current_user(request), roll_id, body)])


@router.post("/characters/{slug:character_id}/stabilize", response=Touched)
def stabilize_ally(request: HttpRequest, character_id: str, aid: Aid) -> Touched:
    """Have this character stabilize a dying member of the party."""
    outcome = party.stabilize(current_user(request), character_id, aid.target, use_kit=aid.use_kit)
    return Touched(characters=[outcome.seat.id])


@router.post("/characters/{slug:character_id}/talents/{slug:talent}/use", response=Touched)
def use_talent_on_ally(request: HttpRequest, character_id: str, talent: str, order: teamwork.AllyUse) -> Touched:
    """Spend a use of Take the Blow, Rallying Cry, Mind Your Head or On My Word on a member of the party."""
    teamwork.use_on_ally(current_user(request), character_id, talent, order)
    return Touched(characters=[character_id, order.target])


@router.post("/characters/{slug:character_id}/gifts", response=ACTION_REPLIES)
def give(request: HttpRequest, character_id: str, gift: gifts.Gift) -> Status[Done | Waiting]:
    return Status(*reply_to(gifts.give(current_user(request), character_id, gift)))


@router.get("/characters/{slug:character_id}/journal", response=list[JournalLine])
def read_journal(request: HttpRequest, character_id: str) -> list[JournalLine]:
    return journal(seat_at(current_user(request), character_id))


@router.get("/breath-topic", response=Topic)
def suggest_topic(request: HttpRequest, category: str = "") -> Topic:
    return Topic(**breath.suggest(system_dice, category)._asdict())


@router.post("/campaigns/{slug:campaign_id}/rest", response=Touched)
def call_rest(request: HttpRequest, campaign_id: str) -> Touched:
    """Ends the scene, and asks each player for their Recovery Action."""
    return Touched(characters=[seat.id for seat in party.call_rest(gm_of(current_user(request), campaign_id))])
