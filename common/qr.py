"""QR codes, for a page and for a terminal."""

import io
import sys
from functools import lru_cache

import segno
from markupsafe import Markup

WHITE_ON_BLACK, RESET = "\x1b[97;40m", "\x1b[0m"


@lru_cache(maxsize=64)
def as_svg(text: str) -> Markup:
    """Draw a QR code as inline SVG that scales to its container.

    It is black on white in either theme, since some cameras read no other.
    """
    drawing = segno.make_qr(text).svg_inline(omitsize=True, light="#fff", border=3, svgclass=None, lineclass=None)
    return Markup(drawing)


def for_terminal(text: str) -> str:
    """Draw a QR code for a terminal: in half blocks if the output is UTF-8, and otherwise in coloured spaces."""
    drawn = io.StringIO()
    segno.make_qr(text).terminal(drawn, compact=(sys.stdout.encoding or "").lower() == "utf-8", border=2)
    lines = drawn.getvalue().splitlines()
    # The blocks are the light squares, so on a light terminal the code would be a negative, which may not scan.
    return "\n".join(f"{WHITE_ON_BLACK}{line}{RESET}" if sys.stdout.isatty() else line for line in lines)
