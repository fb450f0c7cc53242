from django.urls import path

from campaigns.discord import views

app_name = "discord"
urlpatterns = [path("campaigns/<slug:campaign_id>/discord/", views.settings, name="settings")]
