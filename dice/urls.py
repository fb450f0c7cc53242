from django.urls import path

from dice.views import odds

app_name = "dice"
urlpatterns = [
    path("odds/", odds.odds_page, name="odds"),
]
