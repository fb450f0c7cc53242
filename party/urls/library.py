from django.urls import path

from compendium import converters  # noqa: F401 (registers <kind:…>)
from party.views import library

urlpatterns = [
    path("campaigns/<slug:campaign_id>/library/", library.on_offer, name="library"),
    path("campaigns/<slug:campaign_id>/library/share/", library.share, name="share_library"),
    path(
        "campaigns/<slug:campaign_id>/library/shares/<slug:share_id>/stop/",
        library.stop_sharing,
        name="unshare_library",
    ),
    path("campaigns/<slug:campaign_id>/library/<kind:kind>/<str:key>/ban/", library.ban, name="ban"),
    path(
        "campaigns/<slug:campaign_id>/library/<kind:kind>/<str:key>/version/",
        library.choose_version,
        name="choose_version",
    ),
]
