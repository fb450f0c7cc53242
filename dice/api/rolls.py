"""API routes for rolling dice and reading the roll logs."""

from datetime import datetime
from typing import Annotated, Self

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from accounts.access import current_user
from campaigns.access import member_of
from campaigns.models import Roll
from characters import rolls
from characters.access import seat_at
from dice.api.odds import Odds
from dice.roller import Roller, RollOrder
from rules.emberwatch.combat.targets import most_targets
from rules.emberwatch.dice.circumstances import toggles_of
from rules.emberwatch.dice.pools import Pool, Rolled
from rules.emberwatch.magic.choices import Intent
from rules.emberwatch.magic.spells import LASH_KINDS, Spell

router = Router()


class Fallen(BaseModel):
    faces: tuple[int, ...]
    keep: int | None
    surges: int
    kept: tuple[int, ...]
    total: int

    @classmethod
    def of(cls, rolled: Rolled) -> Self:
        return cls.model_validate(rolled, from_attributes=True)


class SpellResult(BaseModel):
    spell: Spell
    skill: str
    echo: bool
    lash: bool
    # For the GM to choose from.
    lash_kinds: list[str]
    # What the GM made of it, once they have.
    lash_outcome: str = ""
    choices: Intent = Intent()
    # Null for an area.
    most_targets: int | None = None
    damage: Fallen | None
    healing: Fallen | None
    effects: dict[str, list[str]]


class Standing(BaseModel):
    length: int
    won: int
    lost: int
    outcome: str | None


class LoggedRoll(Fallen):
    id: str
    created: datetime
    character: str | None
    name: str
    hidden: bool
    kind: str
    label: str
    makeup: str
    summary: str
    typed: bool
    difficulty: int | None
    opposing: int | None
    succeeded: bool | None
    extended: Standing | None
    damage: int | None
    damage_type: str | None
    healing: int | None
    fast_run: int
    knockback: bool
    cast: SpellResult | None
    taken_back: bool = False


def logged(roll: Roll) -> LoggedRoll:
    record = roll.record
    attempt, cast = record.attempt, record.cast
    result = cast and SpellResult(
        spell=cast.spell,
        skill=cast.skill,
        echo=cast.echo,
        lash=record.lashed,
        lash_kinds=[kind.name for kind in LASH_KINDS.values() if record.lashed],
        lash_outcome=cast.lash,
        choices=cast.choices,
        most_targets=most_targets(record),
        damage=cast.damage and Fallen.of(cast.damage),
        healing=cast.healing and Fallen.of(cast.healing),
        effects=dict(cast.results),
    )
    told = ("kind", "label", "makeup", "summary", "typed", "damage", "damage_type", "healing", "fast_run", "knockback")
    return LoggedRoll(
        id=roll.pk,
        created=roll.created,
        character=roll.character_id,
        name=roll.name,
        hidden=roll.hidden,
        taken_back=record.taken_back,
        difficulty=attempt.difficulty,
        opposing=attempt.opposing,
        succeeded=attempt.succeeded,
        extended=Standing.model_validate(record.series, from_attributes=True) if record.standing else None,
        cast=result,
        **{name: getattr(record, name) for name in told},
        **dict(Fallen.of(attempt.rolled)),
    )


# The 200 answers a repeated Idempotency-Key.
ROLL_REPLIES = {200: LoggedRoll, 201: LoggedRoll}


class Window(BaseModel):
    limit: Annotated[int, Field(ge=1, le=200)] = 50
    offset: Annotated[int, Field(ge=0, le=10**6)] = 0


class RollLog(BaseModel):
    count: int
    items: list[LoggedRoll]

    @classmethod
    def of(cls, log: QuerySet[Roll], window: Window) -> Self:
        return cls(count=log.count(), items=[logged(roll) for roll in log[window.offset :][: window.limit]])


class Preview(BaseModel):
    label: str
    pool: Pool
    makeup: str
    # The situational bonuses that `toggles` may name.
    toggles: dict[str, str]
    odds: Odds


@router.post("/characters/{slug:character_id}/rolls", response=ROLL_REPLIES)
def roll_for_character(request: HttpRequest, character_id: str, order: RollOrder) -> Status[LoggedRoll]:
    return Status(201, logged(Roller.for_character(seat_at(current_user(request), character_id)).roll(order)))


@router.post("/characters/{slug:character_id}/rolls/preview", response=Preview)
def preview_roll(request: HttpRequest, character_id: str, order: RollOrder) -> Preview:
    """Preview a roll's pool and odds. Nothing is rolled."""
    prepared = Roller.for_character(seat_at(current_user(request), character_id)).ready(order).prepared
    offered = toggles_of(prepared.basis.recipe).items()
    return Preview(
        label=prepared.label,
        pool=prepared.pool,
        makeup=prepared.makeup,
        toggles={key: f"{toggle.gives} ({toggle.when})" for key, toggle in offered},
        odds=Odds.of(prepared.pool, prepared.plan),
    )


@router.get("/characters/{slug:character_id}/rolls", response=RollLog)
def character_rolls(request: HttpRequest, character_id: str, window: Query[Window]) -> RollLog:
    """List the character's rolls, newest first."""
    seat = seat_at(current_user(request), character_id)
    return RollLog.of(rolls.visible_rolls(seat.user).filter(character=seat.character), window)


@router.post("/campaigns/{slug:campaign_id}/rolls", response={201: LoggedRoll})
def roll_at_table(request: HttpRequest, campaign_id: str, order: RollOrder) -> Status[LoggedRoll]:
    """Roll a free pool in the campaign, with no character."""
    return Status(201, logged(Roller.for_member(member_of(current_user(request), campaign_id)).roll(order)))


@router.get("/campaigns/{slug:campaign_id}/rolls", response=RollLog)
def campaign_rolls(request: HttpRequest, campaign_id: str, window: Query[Window]) -> RollLog:
    """List the campaign's rolls, newest first."""
    member = member_of(current_user(request), campaign_id)
    return RollLog.of(rolls.visible_rolls(member.user).filter(campaign=member.campaign), window)


@router.get("/rolls/{slug:roll_id}", response=LoggedRoll)
def read_roll(request: HttpRequest, roll_id: str) -> LoggedRoll:
    return logged(rolls.roll_seen_by(current_user(request), roll_id))


@router.post("/rolls/{slug:roll_id}/reveal", response=LoggedRoll)
def reveal_roll(request: HttpRequest, roll_id: str) -> LoggedRoll:
    return logged(rolls.reveal(current_user(request), roll_id))
