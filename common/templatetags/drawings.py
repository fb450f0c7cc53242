"""Numbers as pictures. Each has a label that says the same in words."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import cos, sin, tau

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

_SPOTS = {1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}
_CHART_RADIUS = 62


def _marks(kind: str, full: int, total: int, label: str) -> SafeString:
    marks = '<i class="on"></i>' * full + "<i></i>" * (total - full)
    return format_html('<span class="{}" role="img" aria-label="{}">{}</span>', kind, label, mark_safe(marks))


@lru_cache(maxsize=256)
def pips(rank: int, most: int = 5, label: str = "Rank") -> SafeString:
    return _marks("pips", rank, most, f"{label} {rank}")


def boxes(left: int, total: int, label: str = "Soak") -> SafeString:
    return _marks("boxes", left, total, f"{label}: {left} of {total} left")


def meter(current: int, most: int, label: str = "HP", tone: str = "") -> SafeString:
    """With no `tone` it is a health bar, and turns amber and then red as it empties."""
    share = min(max(current / most, 0), 1) if most else 0
    return format_html(
        '<svg class="meter {}" role="img" aria-label="{}: {} of {}"><rect width="{}%" height="100%" rx="4"/></svg>',
        tone or ("good" if share > 0.5 else "warn" if share > 0.25 else "bad"),
        label,
        current,
        most,
        round(share * 100),
    )


@lru_cache(maxsize=256)
def die(face: int, state: str = "kept", sides: int = 6) -> SafeString:
    """`state` is kept, surged or dropped. A d6 shows spots, and any other die its number."""
    if sides == 6 and face in _SPOTS:
        spots = "".join(f'<circle cx="{9 + at % 3 * 7}" cy="{9 + at // 3 * 7}" r="2.6"/>' for at in _SPOTS[face])
        shape = mark_safe(f'<rect x="1" y="1" width="30" height="30" rx="7"/>{spots}')
    else:
        shape = format_html('<path d="M16 1l14 7.5v15L16 31 2 23.5v-15z"/><text x="16" y="21">{}</text>', face)
    return format_html(
        '<svg class="die {0}" viewBox="0 0 32 32" role="img" aria-label="{1}, {0}">{2}</svg>', state, face, shape
    )


def instinct_chart(instincts: Mapping[str, int] | Iterable[tuple[str, int]], most: int = 5) -> SafeString:
    return _radar(tuple(instincts.items() if isinstance(instincts, Mapping) else instincts), most)


@lru_cache(maxsize=256)
def _radar(scores: tuple[tuple[str, int], ...], most: int) -> SafeString:
    most = max([most, *(score for _, score in scores)])

    def point(spoke: int, reach: float) -> tuple[int, int]:
        angle = tau * spoke / len(scores)
        return round(sin(angle) * reach * _CHART_RADIUS), round(-cos(angle) * reach * _CHART_RADIUS)

    def outline(values: Iterable[int]) -> str:
        # Zero sits a step out from the centre, so that the shape never collapses to a line.
        corners = (point(spoke, (max(value, 0) + 1) / (most + 1)) for spoke, value in enumerate(values))
        return " ".join(f"{x},{y}" for x, y in corners)

    labels = (
        (point(spoke, 1.62)[0], point(spoke, 1.38)[1], name.title(), score)
        for spoke, (name, score) in enumerate(scores)
    )
    return format_html(
        '<svg class="radar" viewBox="-134 -100 268 196" role="img" aria-label="{}">{}'
        '<polygon class="shape" points="{}"/>{}</svg>',
        ", ".join(f"{name.title()} {score}" for name, score in scores),
        format_html_join("", '<polygon points="{}"/>', ([outline([ring] * len(scores))] for ring in range(most + 1))),
        outline(score for _, score in scores),
        format_html_join("", '<text x="{0}" y="{1}">{2}<tspan x="{0}" dy="13">{3}</tspan></text>', labels),
    )
