"""The server's entry point. Django runs as WSGI in a pool of threads, which is quicker than its own ASGI handler."""

import gc
import os
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

THREADS = 8

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "emberwatch_site.settings")
django = WSGIMiddleware(cast(Any, get_wsgi_application()), workers=THREADS)
reverse("healthz")  # Imports every view now, so that the first visitor does not wait for it.
gc.freeze()  # What is loaded by now lives for good, and a collection that walked it would stall every request.

from emberwatch_site.server.app import Site  # noqa: E402 - it needs Django set up.

application = Site(cast(Any, django))
