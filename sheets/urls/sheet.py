from django.urls import path

from sheets.views import frame, quick, story, talents
from sheets.views.play import tab

urlpatterns = [
    path("characters/<slug:character_id>/", tab.play, name="sheet"),
    path("characters/<slug:character_id>/story/", story.story, name="story"),
    path("characters/<slug:character_id>/talents/", talents.talents_tab, name="talents"),
    path("characters/<slug:character_id>/act/", frame.take_action, name="act"),
    path("characters/<slug:character_id>/quick/roll/", quick.roll, name="quick_roll"),
    path("characters/<slug:character_id>/quick/cast/<slug:spell_id>/", quick.cast, name="quick_cast"),
    path("characters/<slug:character_id>/quick/soak/<slug:prompt_id>/", quick.soak, name="quick_soak"),
    path("characters/<slug:character_id>/quick/soak/", quick.soak_all, name="soak_all"),
    path("characters/<slug:character_id>/quick/land/<slug:prompt_id>/", quick.land, name="quick_land"),
    path("characters/<slug:character_id>/notices/dismiss/", quick.dismiss_notices, name="dismiss_notices"),
]
