"""The geometry of the pictures in templates/ui/components/drawings.html."""

from collections.abc import Iterable
from math import cos, sin, tau
from typing import NamedTuple

# Places on a grid of three by three.
_SPOTS = {1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}
_CHART_RADIUS = 62


def spots(face: int) -> list[tuple[int, int]]:
    """The centres of a d6's spots."""
    return [(9 + at % 3 * 7, 9 + at // 3 * 7) for at in _SPOTS.get(face, ())]


def share_of(current: int, most: int) -> float:
    """How full a bar is, from 0 to 1."""
    return min(max(current / most, 0), 1) if most else 0


class RadarShape(NamedTuple):
    """The geometry of a radar chart.

    `rings` and `outline` are the `points` of SVG polygons. Each label is its x, y, name and score.
    """

    rings: list[str]
    outline: str
    labels: list[tuple[int, int, str, int]]


def radar_shape(scores: tuple[tuple[str, int], ...], most: int) -> RadarShape:
    most = max([most, *(score for _, score in scores)])

    def point(spoke: int, reach: float) -> tuple[int, int]:
        angle = tau * spoke / len(scores)
        return round(sin(angle) * reach * _CHART_RADIUS), round(-cos(angle) * reach * _CHART_RADIUS)

    def outline(values: Iterable[int]) -> str:
        # Zero sits a step out from the centre, so that the shape never collapses to a line.
        corners = (point(spoke, (max(value, 0) + 1) / (most + 1)) for spoke, value in enumerate(values))
        return " ".join(f"{x},{y}" for x, y in corners)

    return RadarShape(
        rings=[outline([ring] * len(scores)) for ring in range(most + 1)],
        outline=outline(score for _, score in scores),
        labels=[(point(at, 1.62)[0], point(at, 1.38)[1], name, score) for at, (name, score) in enumerate(scores)],
    )
