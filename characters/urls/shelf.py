from django.urls import path

from characters.views import shelf

urlpatterns = [
    path("characters/", shelf.character_list, name="list"),
    path("characters/<slug:character_id>/manage/", shelf.manage, name="manage"),
]
