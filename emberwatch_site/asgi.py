"""The server's entry point. Django runs as WSGI in a pool of threads, which is twice as quick as its ASGI handler."""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "emberwatch_site.settings")

_django: Any = get_wsgi_application()
application = WSGIMiddleware(_django, workers=8)
