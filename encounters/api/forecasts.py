"""The API of forecasts, suggested fights and the bestiary."""

from django.http import HttpRequest
from ninja import Query, Router, Status

from accounts.access import current_user
from campaigns.access import gm_of
from encounters import ready_made
from encounters.forecasting import check_size, matchup_of
from encounters.loading import LoadedFight
from play.api.party import Touched
from rules.emberwatch.combat import bestiary
from rules.emberwatch.combat.squads import Level, Squads
from rules.emberwatch.combat.stat_blocks import StatBlock
from rules.emberwatch.forecast.fighters import Tactics
from rules.emberwatch.forecast.forecasts import Danger, First, Forecast
from rules.emberwatch.forecast.suggestions import Direction, Wanted, adjust, suggest
from rules.values import Line, Value

router = Router(tags=["encounters"])

FORECAST = "/campaigns/{slug:campaign_id}/forecast"


class ForecastQuestion(Value):
    # If left out, the forecast is of the campaign's own encounter, from its present state.
    enemies: Squads | None = None
    first: First = "rolled"
    tactics: Tactics = "table"


@router.post(FORECAST, response=Forecast)
def forecast_a_fight(request: HttpRequest, campaign_id: str, question: ForecastQuestion) -> Forecast:
    """Forecast a fight by simulating the party against these enemies.

    It saves nothing, and the same party and enemies always get the same answer.
    """
    matchup = matchup_of(LoadedFight(gm_of(current_user(request), campaign_id)), question.tactics, question.first)
    if question.enemies is None:
        return matchup.from_here()
    check_size(question.enemies)
    return matchup.forecast(question.enemies)


class Suggested(Value):
    enemies: Squads
    danger: Danger
    forecast: Forecast


class Adjustment(Value):
    enemies: Squads
    direction: Direction


@router.post(FORECAST + "/suggest", response=Suggested)
def suggest_a_fight(request: HttpRequest, campaign_id: str, wanted: Wanted) -> Suggested:
    """Suggest a group of enemies from the bestiary, at the danger asked for.

    If no group has that danger, the nearest is given, and `danger` says what it has.
    """
    found = suggest(matchup_of(LoadedFight(gm_of(current_user(request), campaign_id))), wanted)
    return Suggested(enemies=found.enemies, danger=found.forecast.danger, forecast=found.forecast)


@router.post(FORECAST + "/adjust", response=Suggested)
def adjust_a_fight(request: HttpRequest, campaign_id: str, asked: Adjustment) -> Suggested:
    """Make a group of enemies a little harder or easier, and forecast the result."""
    matchup = matchup_of(LoadedFight(gm_of(current_user(request), campaign_id)))
    check_size(asked.enemies)
    forecast = matchup.forecast(enemies := adjust(matchup, asked.enemies, asked.direction))
    return Suggested(enemies=enemies, danger=forecast.danger, forecast=forecast)


@router.post("/campaigns/{slug:campaign_id}/ready-made-party", response={201: Touched})
def add_ready_made_party(request: HttpRequest, campaign_id: str) -> Status[Touched]:
    """Adds four ready-made characters, as the GM's own."""
    seats = ready_made.add_party(current_user(request), campaign_id)
    return Status(201, Touched(characters=[seat.id for seat in seats]))


class CreatureSearch(Value):
    level: Level = 1
    q: Line = ""
    role: bestiary.RoleKey | None = None


class ListedCreature(Value):
    key: str
    role: str
    themes: tuple[str, ...]
    flavour: str
    tactics: str
    summon: bool
    block: StatBlock


class Creatures(Value):
    items: list[ListedCreature]


@router.get("/creatures", response=Creatures)
def list_creatures(request: HttpRequest, asked: Query[CreatureSearch]) -> Creatures:
    """List the creatures of the built-in, unofficial bestiary, at one level."""
    shown, found = set(ListedCreature.model_fields), bestiary.search(asked.q, asked.role)
    return Creatures(
        items=[ListedCreature(**each.model_dump(include=shown), block=each.at(asked.level)) for each in found]
    )
