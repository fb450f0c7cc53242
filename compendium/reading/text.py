"""Decodes bytes into text, and cleans up the marks that word processors and PDFs leave in it."""

import re
import unicodedata

from rules.values import refuse

ENCODINGS = ["utf-8", "windows-1252"]
# What a user can choose for a file that is not Unicode.
OTHER_ENCODINGS = {
    "windows-1252": "Western European",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1257": "Baltic",
    "windows-1258": "Vietnamese",
    "mac-roman": "Western European, from an old Mac",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp949": "Korean",
}
SOFT_HYPHEN = "\u00ad"
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff" + SOFT_HYPHEN))
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")
_HYPHENS = dict.fromkeys(map(ord, "\u2010\u2011"), "-")
_PLAIN = {**_LIGATURES, **_INVISIBLE, **_CONTROLS, **_HYPHENS}


_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
# A real tag or entity, so that "below <5 HP" stays as it is.
HTML = re.compile(
    r"</?(?:[abipsu]|br|div|em|font|h[1-6]|hr|li|mark|ol|span|strong|su[bp]|t[dhr]|table|tbody|ul)(?:\s[^<>]*)?/?>|&#?\w{2,8};",
    re.IGNORECASE,
)


def decoded(data: bytes, encoding: str = "") -> tuple[str, str]:
    """Decode bytes, and return the text and its encoding's name. `encoding` is the user's choice, if any."""
    from bs4 import UnicodeDammit

    found = UnicodeDammit(data, known_definite_encodings=[encoding] if encoding else [], user_encodings=ENCODINGS)
    if found.unicode_markup is None or "\0" in found.unicode_markup:
        refuse("not_text", "This is not a text file. Save it as UTF-8, or import a workbook as xlsx.")
    return found.unicode_markup, found.original_encoding or "utf-8"


def decode(data: bytes) -> str:
    return decoded(data)[0]


def without_html(text: str) -> str:
    """The words of a text that may hold HTML, with its paragraphs and list items on lines of their own."""
    if not HTML.search(text):
        return text
    from bs4 import BeautifulSoup

    soup = BeautifulSoup(f"<div>{text}</div>", "html.parser")
    for tag in soup.find_all(["p", "div", "br", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6"]):
        tag.insert(0, "\n- " if tag.name == "li" else "\n")
        tag.append("" if tag.name in ("br", "li", "tr") else "\n")
    return soup.get_text()


def without_colour_codes(text: str) -> str:
    return _COLOUR_CODE.sub("", text)


def tidy(line: str) -> str:
    """Normalize a line: single plain spaces, and Unicode in composed form."""
    return " ".join(unicodedata.normalize("NFC", line.translate(_PLAIN)).split())


def tidy_paragraphs(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(tidy, text.splitlines()))).strip()
