"""A stopwatch for interleaved timings, and Markdown tables to report them."""

from collections import defaultdict
from statistics import median
from time import perf_counter


class Stopwatch:
    """Gathers times by name. Take one of each in turn, so that a drift in the machine's speed falls on all alike."""

    def __init__(self, clock=perf_counter):
        self.clock, self.times = clock, defaultdict(list)

    def time(self, name, work):
        start = self.clock()
        work()
        self.times[name].append(1000 * (self.clock() - start))

    def median(self, name):
        """Return the median time recorded under `name`, in milliseconds."""
        return median(self.times[name])


def print_table(heading, rows):
    print(*(f"| {' | '.join(cells)} |" for cells in [heading, ["---"] * len(heading), *rows]), "", sep="\n", flush=True)


def verdict(met):
    return "met" if met else "NOT met"
