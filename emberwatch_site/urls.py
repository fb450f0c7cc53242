from django.urls import include, path

from common import error_pages
from emberwatch_site import manual
from emberwatch_site.account import views as account
from emberwatch_site.api import api
from emberwatch_site.health import healthz
from emberwatch_site.views import home

urlpatterns = [
    path("", home, name="home"),
    path("healthz", healthz, name="healthz"),
    path("help/", manual.page, name="help"),
    path("help/<slug:name>", manual.page, name="help_page"),
    path("help/<slug:name>.png", manual.picture, name="help_picture"),
    path("api/v1/", api.urls),
    path("", include("emberwatch_site.offline")),
    path("accounts/", include("accounts.urls")),
    path("accounts/data/", account.data, name="account_data"),
    path("accounts/data/download/", account.download, name="account_download"),
    path("", include("characters.urls")),
    path("", include("sheets.urls")),
    path("", include("campaigns.discord.urls")),
    path("", include("live.urls")),
    path("", include("compendium.urls")),
    path("", include("dice.urls")),
    path("", include("encounters.urls")),
    path("", include("party.urls")),
    path("", include("emberfall.urls")),
]

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error
