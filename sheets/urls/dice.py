from django.urls import path

from sheets.views.dice import log, results, roller

urlpatterns = [
    path("characters/<slug:character_id>/roll/", roller.character_roller, name="roll"),
    path("characters/<slug:character_id>/rolls/", log.character_log, name="rolls"),
    path("campaigns/<slug:campaign_id>/roll/", roller.campaign_roller, name="campaign_roll"),
    path("rolls/<slug:roll_id>/", results.result, name="result"),
    path("rolls/<slug:roll_id>/reveal/", results.reveal, name="reveal"),
    path("rolls/<slug:roll_id>/take-back/", results.take_back, name="take_back"),
]
