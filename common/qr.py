"""QR codes, for a page and for a terminal."""

import io
import sys
from functools import lru_cache

import segno
from markupsafe import Markup


@lru_cache(maxsize=64)
def as_svg(text: str) -> Markup:
    """Black on white in either theme, since some cameras read no other. It scales to its container."""
    drawing = segno.make_qr(text).svg_inline(omitsize=True, light="#fff", border=3, svgclass=None, lineclass=None)
    return Markup(drawing)


def for_terminal(text: str) -> str:
    """Half blocks where the output is UTF-8, and otherwise coloured spaces, which any encoding has."""
    drawn = io.StringIO()
    segno.make_qr(text).terminal(drawn, compact=(sys.stdout.encoding or "").lower() == "utf-8", border=2)
    return drawn.getvalue().rstrip("\n")
