"""Puts back together the paragraphs that a PDF or a mail program broke into lines."""

import re
from collections.abc import Sequence
from itertools import pairwise

from compendium.reading.lines import Line
from compendium.reading.result import Remark

_BULLET = re.compile(r"[•◦▪*–-] |\d{1,2}[.)] ")
_WORD = re.compile(r"\w+(?:-\w+)*")
_ALWAYS_HYPHENATED = {"non", "self", "half", "well", "one", "two", "three", "off"}
# In a proportional font, full lines differ in length by about this much.
_NEARLY_FULL = 0.9


class Wrapping:
    """How a page breaks its lines, learnt from the breaks that fall inside a sentence."""

    def __init__(self, descriptions: Sequence[Sequence[Line]]) -> None:
        breaks = [pair for lines in descriptions for pair in pairwise(lines) if _inside_sentence(*pair)]
        self.width = max((len(above.text) for above, _ in breaks), default=0)
        self.spacing = min((below.blanks_above for _, below in breaks), default=0)
        self.words = {word.lower() for lines in descriptions for line in lines for word in _WORD.findall(line.text)}
        self.doubts: list[Remark] = []

    def unwrap(self, lines: Sequence[Line]) -> str:
        pieces = [self._with_joint(above, below) for above, below in pairwise(lines)]
        return "".join(pieces + [line.text for line in lines[-1:]])

    def _with_joint(self, above: Line, below: Line) -> str:
        if above.ends_in_soft_hyphen:
            return above.text
        if above.text[-1] == "-" and above.text[-2:-1].isalnum():
            return above.text if self._keeps_hyphen(above, below) else above.text[:-1]
        if _BULLET.match(below.text) and (above.ends_sentence or _BULLET.match(above.text)):
            return above.text + "\n"
        wrapped = _inside_sentence(above, below) or self._ran_out_of_room(above, below)
        return above.text + (" " if wrapped else "\n\n")

    def _ran_out_of_room(self, above: Line, below: Line) -> bool:
        needed = len(above.text) + 1 + len(below.text.partition(" ")[0])
        full = self.width * _NEARLY_FULL < needed and len(above.text) * _NEARLY_FULL**2 <= self.width
        return full and below.blanks_above <= self.spacing

    def _keeps_hyphen(self, above: Line, below: Line) -> bool:
        head = _WORD.findall(above.text)[-1].lower()
        match = _WORD.match(below.text)
        if not match or not match[0][0].islower() or head[-1].isdigit():
            return True
        tail = match[0].lower()
        if f"{head}-{tail}" in self.words or head in _ALWAYS_HYPHENATED:
            return True
        if head + tail not in self.words:
            reason = f"A word is split across two lines, and was read as “{head}{tail}”."
            self.doubts.append(Remark(above.place, above.text, reason))
        return False


def _inside_sentence(above: Line, below: Line) -> bool:
    if below.text[0].islower():
        return True
    subheading = above.is_title and below.blanks_above > 0
    return not (above.ends_sentence or subheading or _BULLET.match(below.text))
