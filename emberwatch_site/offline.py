"""The web manifest and service worker, which let a phone install the site and read a sheet with no network."""

import hashlib
import json
from urllib.parse import unquote

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import path, reverse
from django.views.decorators.http import require_safe

# What templates/offline/page.html loads.
SHELL = (
    "css/base.css",
    "css/controls.css",
    "css/components.css",
    "css/sheet.css",
    "js/offline-page.js",
    "img/logo.svg",
    "fonts/Cinzel[wght].ttf",
)


@login_not_required
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{side}.png"), "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "name": "Emberwatch",
        "start_url": reverse("sheets:list"),
        "scope": "/",
        "display": "standalone",
        "theme_color": "#221a16",
        "background_color": "#221a16",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json", headers={"Cache-Control": "max-age=86400"})


@login_not_required
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    # A stylesheet spells the font's brackets as they are, and a cache matches addresses letter by letter.
    files = json.dumps([reverse("offline"), *(unquote(static(name)) for name in SHELL)])
    version = hashlib.sha256(files.encode()).hexdigest()[:12]
    context = {"files": files, "version": version, "static_url": settings.STATIC_URL}
    return render(request, "offline/worker.js", context, content_type="text/javascript")


@login_not_required
@require_safe
def offline_page(request: HttpRequest) -> HttpResponse:
    return render(request, "offline/page.html")


urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("service-worker.js", service_worker, name="service_worker"),
    path("offline/", offline_page, name="offline"),
]
