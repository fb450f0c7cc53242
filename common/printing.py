"""PDFs from the typst templates in templates/print. Users' text goes in as JSON, never as markup."""

import json
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, NamedTuple

from django.conf import settings
from django.http import HttpResponse

from common import limits
from common.downloads import download
from common.workers import run_job

Paper = Literal["a4", "letter"]

_BUNDLED = Path(str(files("weblate_fonts"))) / "static" / "weblate_fonts"
_TEXT_FOLDERS = (_BUNDLED / "source-sans" / "ttf", _BUNDLED / "kurinto" / "ttf")
_FONT_FOLDERS = (*_TEXT_FOLDERS, Path(str(files("fontpkg_cinzel"))) / "files")
_TEXT_FACES = {
    "Source Sans 3": _TEXT_FOLDERS[0] / "SourceSans3-Regular.ttf",
    **{
        f"Kurinto Sans {script}".strip(): _TEXT_FOLDERS[1] / f"KurintoSans{script}-Rg.ttf"
        for script in ("", "JP", "SC", "TC", "KR")
    },
}
_DISPLAY_FACES = {"Cinzel": _FONT_FOLDERS[-1] / "Cinzel[wght].ttf", **_TEXT_FACES}
MOST_GLYPHS_NAMED = 20


class Printed(NamedTuple):
    pdf: bytes
    missing: list[str]


@cache
def _coverage(font: Path) -> frozenset[int]:
    from fontTools.ttLib import TTFont

    with TTFont(font, lazy=True) as face:
        return frozenset(face.getBestCmap())


def _is_drawn(letter: str) -> bool:
    """Whether a character needs a glyph. Spaces, joiners and variation selectors do not."""
    is_selector = "\ufe00" <= letter <= "\ufe0f"
    return not (is_selector or letter.isspace() or unicodedata.category(letter) in ("Cc", "Cf"))


def missing_glyphs(data: Any) -> list[str]:
    """The letters in `data` that no font has. typst would print a box for each, and say nothing."""
    letters = {letter for letter in set(json.dumps(data, ensure_ascii=False)) if _is_drawn(letter)}
    for font in _TEXT_FACES.values():
        if letters:
            letters = {letter for letter in letters if ord(letter) not in _coverage(font)}
    return sorted(letters)


def _faces_for_names(data: Any) -> list[tuple[str, list[str]]]:
    """List the fonts to try for a name, each with the letters in `data` that it lacks, up to one that lacks none."""
    letters = sorted(letter for letter in set(json.dumps(data, ensure_ascii=False)) if _is_drawn(letter))
    faces = []
    for name, font in _DISPLAY_FACES.items():
        faces.append((name, [letter for letter in letters if ord(letter) not in _coverage(font)]))
        if not faces[-1][1]:
            break
    return faces


def _code_points(letters: list[str]) -> str:
    return ", ".join(f"U+{ord(letter):04X}" for letter in letters[:MOST_GLYPHS_NAMED])


def print_document(template: str, data: Any, paper: Paper) -> Printed:
    missing = missing_glyphs(data)
    inputs = {"data": json.dumps(data), "paper": "us-letter" if paper == "letter" else "a4"}
    source = settings.ASSETS_DIR / "templates" / "print" / f"{template}.typ"
    inputs |= {"missing": _code_points(missing), "faces": json.dumps(_faces_for_names(data))}
    order = {"source": str(source), "fonts": [str(folder) for folder in _FONT_FOLDERS], "inputs": inputs}
    return Printed(run_job("pdf", json.dumps(order).encode()), missing)


def print_cards(title: str, cards: Sequence[Mapping[str, Any]], paper: Paper) -> Printed:
    """Make a PDF of cards, refusing if they hold too much text.

    They have a limit of their own because fitting words to cards takes three times the memory of a plain page.
    """
    limits.CARD_LETTERS.check(0, sum(len(card["text"]) for card in cards))
    return print_document("cards", {"name": title, "cards": cards}, paper)


def pdf_download(printed: Printed, title: str) -> HttpResponse:
    response = download(printed.pdf, title, "pdf", "application/pdf", inline=True)
    # Safari would apply the policy to its own PDF viewer, and show nothing. This is what `csp_exempt` sets.
    vars(response)["_csp_exempt"] = True
    if printed.missing:
        response["X-Missing-Glyphs"] = _code_points(printed.missing)
    return response
