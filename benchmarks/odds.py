"""Times the exact odds beside icepool, cold and warm. Run: python -m benchmarks.odds

Each figure is the best of several fresh processes, so "cold" means that neither library has seen the pool.
"""

import multiprocessing
from collections.abc import Callable
from fractions import Fraction
from time import perf_counter

import icepool

from benchmarks.timing import print_table
from rules.emberwatch.dice.odds import odds
from rules.emberwatch.dice.pools import Pool
from tests.rules.emberwatch.dice.icepool_oracle import SurgeKeep

POOLS = [(5, 3), (6, 3), (8, 4), (10, 4), (12, 5), (15, 5), (20, 3), (20, 6), (60, 6), (60, 30)]
TARGET = 20
RUNS = 7


def ours(dice: int, keep: int) -> Callable[[], Fraction]:
    return lambda: odds(Pool(dice=dice, keep=keep)).at_least(TARGET)


def theirs(dice: int, keep: int) -> Callable[[], Fraction]:
    # icepool remembers its work in the evaluator, so the warm call is given the same one.
    evaluator = SurgeKeep(keep)
    return lambda: evaluator.evaluate(icepool.d6.pool(dice)).probability(">=", TARGET)


def measure(
    library: Callable[[int, int], Callable[[], Fraction]], dice: int, keep: int
) -> tuple[float, float, Fraction]:
    library(2, 1)()  # pays for first-call set-up, which is not the counting
    ask = library(dice, keep)
    start = perf_counter()
    answer = ask()
    middle = perf_counter()
    ask()
    return middle - start, perf_counter() - middle, answer


def main() -> None:
    rows = []
    with multiprocessing.Pool(1, maxtasksperchild=1) as fresh:
        for dice, keep in POOLS:
            runs = [[fresh.apply(measure, (library, dice, keep)) for _ in range(RUNS)] for library in (ours, theirs)]
            if len({answer for library in runs for _, _, answer in library}) != 1:
                raise SystemExit(f"The two libraries disagree on {dice}k{keep}.")
            cells = [f"{dice}k{keep}"]
            for phase in (0, 1):
                mine, other = (1000 * float(min(run[phase] for run in library)) for library in runs)
                cells += [f"{mine:.3f}", f"{other:.3f}", f"{other / mine:.0f}×"]
            rows.append(cells)
    print_table(["Pool", "Cold, ms", "icepool cold", "Ratio", "Warm, ms", "icepool warm", "Ratio"], rows)


if __name__ == "__main__":
    main()
