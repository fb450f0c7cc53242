"""Decodes bytes into text, and cleans up the marks that word processors and PDFs leave in it."""

import math
import re
import unicodedata

from charset_normalizer import from_bytes

from rules.values import refuse

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SOFT_HYPHEN = "\u00ad"
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff" + SOFT_HYPHEN))
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")
_HYPHENS = dict.fromkeys(map(ord, "\u2010\u2011"), "-")
_PLAIN = {**_LIGATURES, **_INVISIBLE, **_CONTROLS, **_HYPHENS}


def decode(data: bytes) -> str:
    # The first that fits, and not the tidiest: a PDF's invisible marks make UTF-8 look worse than its own mojibake.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in str(match):
        refuse(
            "not_text",
            "This is not a text file in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8, or import a workbook as xlsx.",
        )
    return str(match)


def tidy(line: str) -> str:
    """Normalize a line: single plain spaces, and Unicode in composed form."""
    return " ".join(unicodedata.normalize("NFC", line.translate(_PLAIN)).split())


def tidy_paragraphs(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(tidy, text.splitlines()))).strip()
