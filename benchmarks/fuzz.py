"""Feeds damaged samples to each reader, for a while each. A crash is a fault, and so is a slow or a large case.

python -m benchmarks.fuzz [--minutes 10] [--seed 1] [--database sqlite] [READER ...]
"""

import logging
import random
import resource
import signal
import sys
import time
import traceback
from collections import Counter
from itertools import count

from benchmarks import sites
from benchmarks.timing import print_table
from rules.values import Refused

MOST_CPU_SECONDS = 5
# Restoring any backup of an earlier version migrates the database there and back.
MOST_FOR_A_BACKUP = 20
MOST_MB = 400
COLUMNS = ["Taken", "Refused", "Faults"]


class TooSlow(BaseException):
    """Not an Exception, so that no reader can take it for damage and refuse the file."""


def _interrupt(*_):
    raise TooSlow


def _peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def outcome(attempt, case):
    peak = max(_peak_megabytes(), MOST_MB)
    try:
        signal.setitimer(signal.ITIMER_PROF, MOST_FOR_A_BACKUP if case.startswith("backup") else MOST_CPU_SECONDS)
        try:
            attempt(random.Random(case))
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            assert _peak_megabytes() <= peak, f"The process grew to {_peak_megabytes():.0f} MB."
    except Refused:
        return "Refused"
    except (Exception, TooSlow):
        print(f"Case {case}\n{traceback.format_exc(limit=-8)}", file=sys.stderr)
        return "Faults"
    return "Taken"


def outcomes(attempt, name, options):
    tally, end = Counter(), time.monotonic() + 60 * options.minutes
    for number in count(options.first):
        tally[outcome(attempt, f"{name}:{options.seed}:{number}")] += 1
        if time.monotonic() > end:
            break
    return tally


def measure(kind, options):
    with sites.scratch_site(kind) as site:
        from django.conf import settings

        settings.STORAGES["staticfiles"]["BACKEND"] = "django.contrib.staticfiles.storage.StaticFilesStorage"
        settings.STATIC_ROOT = None
        settings.LIMITS["requests"] = sys.maxsize
        from benchmarks.readers import Readers

        logging.disable()
        signal.signal(signal.SIGPROF, _interrupt)
        tallies = {name: outcomes(getattr(Readers(), name), name, options) for name in options.readers or Readers.NAMES}
        rows = [[name, *(f"{tally[column]:,}" for column in COLUMNS)] for name, tally in tallies.items()]
        print_table([site.database.title, *COLUMNS], rows)
        sys.exit(any(tally["Faults"] for tally in tallies.values()))


if __name__ == "__main__":
    parser = sites.parser(__doc__)
    parser.add_argument("readers", nargs="*", help="by default, all of them")
    parser.add_argument("--minutes", type=float, default=10, help="for each reader")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--first", type=int, default=0, help="the first case; with --minutes 0, the only one")
    sites.on_each_database(parser.parse_args(), measure)
