from django.urls import path

from party.views import screen

app_name = "campaigns"
urlpatterns = [path("campaigns/<slug:campaign_id>/", screen.party, name="party")]
