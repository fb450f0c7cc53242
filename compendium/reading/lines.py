"""Classifies each line of a pasted page by what it looks like on its own."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from common import limits
from compendium.reading.fields import split_types
from compendium.reading.text import SOFT_HYPHEN, tidy

_LONGEST_TITLE = 60
_LABEL = re.compile(r"(types?|tags?|requires?|requirements?|pre-?req(?:uisite)?s?|prerequisite\(s\)) ?: ?", re.I)
_TAGS = re.compile(r"(?:# ?[^#.!?:]{1,60})+")
_TRAILING_TAGS = re.compile(r"(?<=[.!?]) ?(?=#[^\W\d])")
_PAGE_NUMBER = re.compile(r"(?:page |[-–] ?)?\d{1,4}(?: ?(?:of|/) ?\d{1,4}| ?[-–])?", re.I)
_SENTENCE_END = re.compile(r"[.!?…:。！？][\"'”’)\]]{0,3}$")
_SMALL_WORDS = {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}


class Kind(Enum):
    TEXT = auto()
    TYPES = auto()
    TAGS = auto()
    REQUIRES = auto()
    PAGE_NUMBER = auto()


@dataclass
class Line:
    number: int
    text: str
    kind: Kind
    # The text without a label such as "Requires:".
    value: str
    blanks_above: int
    ends_in_soft_hyphen: bool

    @property
    def place(self) -> str:
        return f"Line {self.number}"

    @property
    def ends_sentence(self) -> bool:
        return bool(_SENTENCE_END.search(self.text[-4:]))

    @property
    def is_title(self) -> bool:
        """Whether the line looks like a title: short, unpunctuated and capitalised, like "Eye of the Storm"."""
        if self.kind is not Kind.TEXT or len(self.text) > _LONGEST_TITLE or self.text[-1] in ".,;:":
            return False
        first, *rest = self.text.split()
        capitalised = all(word in _SMALL_WORDS or not word[0].islower() for word in rest)
        return first[0].isalnum() and not first[0].islower() and capitalised and not {*rest[-1:]} & _SMALL_WORDS


def classify_lines(page: str) -> list[Line]:
    lines: list[Line] = []
    blanks = 0
    for number, raw in enumerate(page.splitlines(), 1):
        limits.PASTE_LINES.check(0, number)
        text = tidy(raw)
        if not text:
            blanks += 1
            continue
        for part in without_trailing_tags(text):
            lines.append(Line(number, part, *kind_and_value(part), blanks, raw.rstrip().endswith(SOFT_HYPHEN)))
            blanks = 0
    return lines


def without_trailing_tags(text: str) -> list[str]:
    parts = _TRAILING_TAGS.split(text, maxsplit=1)
    return parts if _TAGS.fullmatch(parts[-1]) else [text]


def kind_and_value(text: str) -> tuple[Kind, str]:
    label = _LABEL.match(text)
    value = text[label.end() :] if label else text
    if label and label[1].lower().startswith("tag"):
        return Kind.TAGS, value
    if label and not label[1].lower().startswith("type"):
        return Kind.REQUIRES, value
    if _TAGS.fullmatch(text):
        return Kind.TAGS, text
    if _PAGE_NUMBER.fullmatch(text):
        return Kind.PAGE_NUMBER, text
    if len(value) <= _LONGEST_TITLE:
        types, other_words = split_types(value)
        if types and not other_words:
            return Kind.TYPES, value
    return Kind.TEXT, text
