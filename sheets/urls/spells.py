from django.urls import path

from sheets.views.spells import casting, spellbook, workshop

urlpatterns = [
    path("characters/<slug:character_id>/spells/", workshop.workshop, name="spells"),
    path("characters/<slug:character_id>/spells/save/", spellbook.save, name="save_spell"),
    path("characters/<slug:character_id>/spells/cast/", casting.cast, name="cast"),
    path("characters/<slug:character_id>/spells/echo/", casting.echo, name="echo"),
    path("characters/<slug:character_id>/spells/<slug:spell_id>/remove/", spellbook.remove, name="remove_spell"),
]
