from django.urls import path

from spells.views import casting, spellbook, workshop

app_name = "spells"
urlpatterns = [
    path("characters/<slug:character_id>/spells/", workshop.workshop, name="workshop"),
    path("characters/<slug:character_id>/spells/save/", spellbook.save, name="save"),
    path("characters/<slug:character_id>/spells/cast/", casting.cast, name="cast"),
    path("characters/<slug:character_id>/spells/echo/", casting.echo, name="echo"),
    path("characters/<slug:character_id>/spells/<slug:spell_id>/remove/", spellbook.remove, name="remove"),
]
