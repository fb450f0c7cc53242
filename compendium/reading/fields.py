"""Parses a Talent's three short lists as people write them: types, tags and prerequisites."""

import re
from collections.abc import Container, Iterable, Iterator

_TYPE = re.compile(r"species|passive|reaction|action|non ?[-–_]? ?combat", re.IGNORECASE | re.ASCII)
# Badges copied from a web page can run together, as in "SpeciesPassive".
_TYPE_WORD = re.compile(rf"(?<![^\W_])(?:{_TYPE.pattern})+(?![^\W_])", re.IGNORECASE)
_NOTHING = {"", "-", "–", "—", "none", "n/a"}
_MOST_COMMAS = 3
_AND = re.compile(r" (?:and|&|\+) ")


def unique(names: Iterable[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for name in map(str.strip, names):
        if name.casefold() not in _NOTHING:
            first.setdefault(name.casefold(), name)
    return tuple(first.values())


def split_types(text: str) -> tuple[tuple[str, ...], str]:
    """Return the Talent types that the text names, and whatever other words it holds."""
    if text.casefold() in _NOTHING:
        return (), ""
    named = [name.lower() for word in _TYPE_WORD.findall(text) for name in _TYPE.findall(word)]
    rest = re.findall(r"[^\s,;/|&+•·()\[\]*–—-]+", _TYPE_WORD.sub(" ", text))
    types = unique("non-combat" if name.startswith("non") else name for name in named)
    return types, " ".join(word for word in rest if word.lower() != "and")


def split_tags(text: str) -> tuple[str, ...]:
    return unique(re.split(r"[#,;|\n]", text))


def split_requires(text: str, names: Container[str]) -> tuple[str, ...]:
    """Split a list of prerequisites into names.

    `names` holds the file's own, casefolded, to tell "Hit and Run" from "Dash and Dodge".
    """
    if text.casefold() in names:
        return (text,)
    found: list[str] = []
    for piece in _pieces(text, names):
        name = piece if piece.casefold() in names else piece.removeprefix("and ").removesuffix(".")
        parts = _AND.split(name)
        several = name.casefold() not in names and any(
            part.casefold() in names or part[-1:].isdigit() for part in parts
        )
        found += parts if several else [name]
    return unique(found)


def _pieces(text: str, names: Container[str]) -> Iterator[str]:
    """Splits at separators, but not inside a known name such as "Wait, Watch"."""
    for group in re.split(r"[;|\n]", text):
        words = [word.strip() for word in group.split(",")]
        start = 0
        while start < len(words):
            ends = range(min(len(words), start + _MOST_COMMAS + 1), start + 1, -1)
            end = next((end for end in ends if _names_one(", ".join(words[start:end]), names)), start + 1)
            yield ", ".join(words[start:end])
            start = end


def _names_one(text: str, names: Container[str]) -> bool:
    options = text.casefold().split(" or ")
    return text.casefold() in names or all(", " not in option or option in names for option in options)
