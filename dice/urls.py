from django.urls import path

from dice.views import gains, odds

app_name = "dice"
urlpatterns = [
    path("odds/", odds.odds_page, name="odds"),
    path("characters/<slug:character_id>/gains/", gains.rank_or_keep, name="gains"),
]
