from django.urls import path

from live import views

app_name = "live"
urlpatterns = [
    path("campaigns/<slug:campaign_id>/events/", views.campaign_events, name="campaign"),
    path("characters/<slug:character_id>/events/", views.character_events, name="character"),
]
