from django.urls import path

from party.views import display, seats

urlpatterns = [
    path("campaigns/<slug:campaign_id>/tv/", display.link, name="display_link"),
    path("display/<slug:token>/", display.watch, name="display"),
    path("display/<slug:token>/events/", display.events, name="display_events"),
    path("campaigns/<slug:campaign_id>/players/<slug:member_id>/seat-link/", seats.link, name="seat_link"),
    path("take-seat/<slug:token>/", seats.take, name="take_seat"),
]
