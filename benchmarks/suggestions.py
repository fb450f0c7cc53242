"""Asks Suggest for every danger, for parties of 1 to 6 at levels 1 to 10, and counts how often it finds it."""

from itertools import product

from benchmarks.timing import Stopwatch, print_table
from rules.emberwatch.forecast.forecasts import DANGERS
from rules.emberwatch.forecast.suggestions import Wanted, suggest
from rules.emberwatch.forecast.tuning import typical_party

SIZES, LEVELS = range(1, 7), range(1, 11)


def measure():
    watch, found = Stopwatch(), {}
    for size, level, danger in product(SIZES, LEVELS, DANGERS):

        def ask(size=size, level=level, danger=danger):
            found[size, level, danger] = suggest(typical_party(level, size), Wanted(danger=danger))

        watch.time("suggest", ask)

    def cell(size, danger):
        missed = [str(level) for level in LEVELS if found[size, level, danger].forecast.danger != danger]
        return "All" if not missed else "None" if len(missed) == len(LEVELS) else f"Not {', '.join(missed)}"

    rows = [[str(size), *(cell(size, danger) for danger in DANGERS)] for size in SIZES]
    print_table(["Party", *map(str.title, DANGERS)], rows)
    mixed = sum(len(each.enemies) > 1 for each in found.values())
    print(f"{mixed} of {len(found)} groups are mixed.")
    print(
        f"The median search takes {watch.median('suggest'):.0f} ms, and the longest {max(watch.times['suggest']):.0f}."
    )


if __name__ == "__main__":
    measure()
