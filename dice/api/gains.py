"""API routes for what the next rank or Keep would add to a character's rolls."""

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel

from accounts.access import current_user
from characters.access import seat_at
from dice.gains import GainsQuestion, sheet_so_far
from rules.emberwatch.definitions import CORE_SKILLS, SKILLS
from rules.emberwatch.dice.pools import Pool
from rules.emberwatch.growth.gains import Gain, keep_gain, rank_against_keep, rank_gain

router = Router()


class Buy(BaseModel):
    sentence: str
    price: int
    before: Pool
    after: Pool
    # Why it cannot be bought yet, if so.
    locked: str


class WeighedBuy(Buy):
    chance_per_xp: float
    better: bool


class NextBuys(BaseModel):
    ranks: dict[str, Buy]
    keeps: dict[str, Buy]


def _buys(gains: dict[str, object]) -> dict[str, Buy]:
    return {
        key: Buy.model_validate(gain, from_attributes=True) for key, gain in gains.items() if isinstance(gain, Gain)
    }


@router.get("/characters/{slug:character_id}/gains", response=NextBuys)
def next_buys(request: HttpRequest, character_id: str) -> NextBuys:
    """List what each next rank and Keep would gain. Those that the rules do not allow are left out."""
    sheet = sheet_so_far(seat_at(current_user(request), character_id))
    return NextBuys(
        ranks=_buys({key: rank_gain(sheet, key) for key in SKILLS}),
        keeps=_buys({key: keep_gain(sheet, key) for key in (*CORE_SKILLS, *sheet.effect_keeps)}),
    )


@router.get("/characters/{slug:character_id}/gains/compare", response=dict[str, WeighedBuy])
def compare(request: HttpRequest, character_id: str, question: Query[GainsQuestion]) -> dict[str, WeighedBuy]:
    """Compare the next `rank` with the next `keep` of a Core skill or an Effect."""
    sheet = sheet_so_far(seat_at(current_user(request), character_id))
    both = rank_against_keep(sheet, question.target, instinct=question.instinct or "", difficulty=question.difficulty)
    return {
        name: WeighedBuy(
            **dict(Buy.model_validate(gain, from_attributes=True)),
            chance_per_xp=float(both.per_xp(gain)),
            better=gain is both.better,
        )
        for name, gain in (("rank", both.rank), ("keep", both.keep))
        if isinstance(gain, Gain)
    }
