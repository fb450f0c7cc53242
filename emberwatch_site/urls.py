from importlib.util import find_spec

from django.urls import include, path

from emberwatch_site.api import api
from emberwatch_site.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", api.urls),
    path("accounts/", include("accounts.urls")),
    path("", include("characters.urls")),
    path("", include("campaigns.urls")),
    path("", include("compendium.urls")),
    path("", include("dice.urls")),
    path("", include("spells.urls")),
    path("", include("party.urls")),
    path("", include("emberfall.urls")),
]
if find_spec("emberwatch_site.views"):
    from emberwatch_site.views import home

    urlpatterns.append(path("", home, name="home"))
