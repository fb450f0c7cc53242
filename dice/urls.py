from django.urls import path

from dice.views import gains, logs, odds, results, roller

app_name = "dice"
urlpatterns = [
    path("odds/", odds.odds_page, name="odds"),
    path("characters/<slug:character_id>/roll/", roller.character_roller, name="roll"),
    path("characters/<slug:character_id>/rolls/", logs.character_log, name="character_log"),
    path("characters/<slug:character_id>/gains/", gains.rank_or_keep, name="gains"),
    path("campaigns/<slug:campaign_id>/roll/", roller.table_roller, name="table_roll"),
    path("campaigns/<slug:campaign_id>/rolls/", logs.campaign_log, name="campaign_log"),
    path("campaigns/<slug:campaign_id>/roll-calls/new/", logs.ask, name="ask"),
    path("campaigns/<slug:campaign_id>/roll-calls/<slug:call_id>/close/", logs.close_call, name="close_call"),
    path("rolls/<slug:roll_id>/", results.result, name="result"),
    path("rolls/<slug:roll_id>/reveal/", results.reveal, name="reveal"),
]
