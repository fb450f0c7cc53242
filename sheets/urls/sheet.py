from django.urls import path

from sheets.views import frame, sheet, talents

urlpatterns = [
    path("characters/<slug:character_id>/", sheet.play, name="sheet"),
    path("characters/<slug:character_id>/spend/", sheet.spend, name="spend"),
    path("characters/<slug:character_id>/story/", sheet.story, name="story"),
    path("characters/<slug:character_id>/talents/", talents.talents_tab, name="talents"),
    path("characters/<slug:character_id>/act/", frame.take_action, name="act"),
]
