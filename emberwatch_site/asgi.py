"""The server's entry point. Django runs as WSGI in a pool of threads, which is quicker than its own ASGI handler."""

import gc
import os
import sys

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from emberwatch_site.server.threads import InThreads
from emberwatch_site.server.turns import Turns

# Most of these threads only wait: `Turns` lets few run at once.
THREADS = 16
# With Python's default of 700, the garbage collector runs several times in each request.
ALLOCATIONS_PER_COLLECTION = 20_000
# A write releases the GIL some thirty times. Beside a long replay, each would cost Python's default interval of 5 ms.
SWITCH_SECONDS = 0.001

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "emberwatch_site.settings")
django = InThreads(get_wsgi_application(), THREADS)
reverse("healthz")  # Imports every view now, so that the first visitor does not wait for it.
gc.freeze()  # What is loaded by now lives for good, and a collection that walked it would stall every request.
gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
sys.setswitchinterval(SWITCH_SECONDS)

from emberwatch_site.server.app import Site  # noqa: E402 - it needs Django set up.

application = Site(Turns(django))
