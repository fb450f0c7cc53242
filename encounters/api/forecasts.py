"""The API of forecasts, suggested fights and the bestiary."""

from django.http import HttpRequest
from ninja import Router

from accounts.access import current_user
from campaigns.access import gm_of
from encounters.forecasting import check_size, matchup_of
from encounters.loading import LoadedFight
from rules.emberwatch.combat.squads import Squads
from rules.emberwatch.forecast.fighters import Tactics
from rules.emberwatch.forecast.forecasts import First, Forecast
from rules.values import Value

router = Router(tags=["encounters"])

FORECAST = "/campaigns/{slug:campaign_id}/forecast"


class ForecastQuestion(Value):
    # Left out, it is the campaign's own encounter, from its present state.
    enemies: Squads | None = None
    first: First = "rolled"
    tactics: Tactics = "table"


@router.post(FORECAST, response=Forecast)
def forecast_a_fight(request: HttpRequest, campaign_id: str, question: ForecastQuestion) -> Forecast:
    """Plays the party as it stands against these enemies. It saves nothing, and always gives the same answer."""
    matchup = matchup_of(LoadedFight(gm_of(current_user(request), campaign_id)), question.tactics, question.first)
    if question.enemies is None:
        return matchup.from_here()
    check_size(question.enemies)
    return matchup.forecast(question.enemies)
