from django.urls import path

from sheets.views import collection

urlpatterns = [
    path("characters/", collection.character_list, name="list"),
    path("characters/<slug:character_id>/manage/", collection.manage, name="manage"),
]
