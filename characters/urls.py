from django.urls import path

from characters.views.builder import page, spells, start

app_name = "characters"
urlpatterns = [
    path("characters/new/", start.new, name="new"),
    path("characters/new/guided/", start.guided, name="guided"),
    path("characters/<slug:character_id>/build/", page.resume, name="build"),
    path("characters/<slug:character_id>/build/finish/", page.finish, name="build_finish"),
    path("characters/<slug:character_id>/build/spell/", spells.compose, name="build_spell"),
    path("characters/<slug:character_id>/build/<slug:slug>/", page.step, name="build_step"),
]
