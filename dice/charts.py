"""Geometry for charts of chances. Positions are percentages, so that labels keep their size at any width."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rules.emberwatch.dice.odds import Distribution

# Totals rarer than this would be under a pixel tall, and are left to the table.
VISIBLE = Fraction(1, 20_000)
MOST_TICKS = 10
ROUND_STEPS = (1, 2, 4, 5, 10, 20, 25, 50)


@dataclass(frozen=True)
class Tick:
    at: str
    label: str


@dataclass(frozen=True)
class Chart:
    # One path for each series, in a box of 100 by 100.
    paths: list[str]
    across: list[Tick]
    up: list[Tick]
    mark: Tick | None
    # Where a curve's own points lie.
    points: Sequence[tuple[str, str]] = ()


def _round_step(span: float, most: int) -> int:
    return next(step for step in ROUND_STEPS if span / step <= most)


class _Frame:
    """A chart's axes: a column for each whole number, and a round top percentage above the highest chance."""

    def __init__(self, columns: range, highest: Fraction) -> None:
        self.columns = columns
        self.width = 100 / len(columns)
        self.step = _round_step(float(100 * highest), 4)
        self.top = ceil(100 * highest / self.step) * self.step

    def x(self, column: int) -> float:
        return (column - self.columns.start + 0.5) * self.width

    def y(self, chance: Fraction) -> float:
        return 100 - 10_000 * float(chance) / self.top

    def chart(self, paths: list[str], marked: int | None, points: Sequence[tuple[str, str]] = ()) -> Chart:
        step = _round_step(len(self.columns), MOST_TICKS)
        across = [Tick(f"{self.x(column):.2f}%", str(column)) for column in self.columns if column % step == 0]
        levels = range(0, self.top + 1, self.step)
        up = [Tick(f"{self.y(Fraction(level, 100)):.2f}%", f"{level}%") for level in levels]
        shown = marked is not None and marked in self.columns
        return Chart(paths, across, up, Tick(f"{self.x(marked or 0):.2f}%", str(marked)) if shown else None, points)


def distribution_chart(distributions: Sequence[Distribution], difficulty: int | None) -> Chart:
    """Build a bar chart with a bar for each total, side by side when pools are compared."""
    series = [
        {total: chance for total in range(each.highest + 1) if (chance := each.exactly(total)) >= VISIBLE}
        for each in distributions
    ]
    columns = range(min(map(min, series)), max(map(max, series)) + 1)
    frame = _Frame(columns, max(max(chances.values()) for chances in series))
    bar = 0.84 * frame.width / len(series)
    paths = []
    for place, chances in enumerate(series):
        offset = (place - len(series) / 2) * bar
        bars = (
            f"M{frame.x(at) + offset:.2f} 100V{frame.y(chance):.2f}h{bar:.2f}V100z" for at, chance in chances.items()
        )
        paths.append("".join(bars))
    return frame.chart(paths, difficulty)


def curve_chart(chances: Mapping[int, Fraction], marked: int) -> Chart:
    frame = _Frame(range(min(chances), max(chances) + 1), Fraction(1))
    points = [(f"{frame.x(at):.2f}", f"{frame.y(chance):.2f}") for at, chance in chances.items()]
    return frame.chart(["M" + "L".join(map(" ".join, points))], marked, points)
