"""What a Talent can need first: another Talent, a level, a skill rank, or any one of several of these.

A prerequisite is stored as text: "reed-walker", "level:2", "sneak:3", or such options with "|" between them.
"""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from typing import NamedTuple, Protocol

from rules.emberwatch.definitions import SKILLS

LEVEL = "level"
_LEVEL_TEXT = re.compile(r"(?:character )?(?:level|lvl?\.?) ?(\d{1,2})\+?|(\d{1,2})(?:st|nd|rd|th)[ -]level\+?")
_RANK_TEXT = re.compile(r"([a-z]+):? (?:rank )?([1-6])\+?|rank ([1-6])\+? (?:in )?([a-z]+)")


class Attainments(Protocol):
    """The parts of a character that a prerequisite checks: level and ranks."""

    @property
    def level(self) -> int: ...

    @property
    def ranks(self) -> Mapping[str, int]: ...


class Option(NamedTuple):
    """One way to meet a prerequisite: the Talent with this key or, with `least`, that level or rank of a skill."""

    key: str
    least: int = 0

    def is_met(self, talents: Container[str], character: Attainments | None) -> bool:
        if not self.least:
            return self.key in talents
        if character is None:
            return False
        return (character.level if self.key == LEVEL else character.ranks[self.key]) >= self.least


def options_of(prerequisite: str) -> list[Option]:
    def option(text: str) -> Option:
        key, _, least = text.partition(":")
        is_number = (key == LEVEL or key in SKILLS) and least.isdecimal() and int(least) > 0
        return Option(key, int(least)) if is_number else Option(text)

    return [option(text) for text in prerequisite.split("|")]


def is_met(prerequisite: str, talents: Container[str], character: Attainments | None) -> bool:
    return any(option.is_met(talents, character) for option in options_of(prerequisite))


def talent_keys(prerequisites: Iterable[str]) -> list[str]:
    """List the keys of all the Talents that these prerequisites name."""
    return [option.key for each in prerequisites for option in options_of(each) if not option.least]


def with_keys(prerequisite: str, new_keys: Mapping[str, str]) -> str:
    return "|".join(new_keys.get(option, option) for option in prerequisite.split("|"))


def guessed_name(key: str) -> str:
    return key.replace("-", " ").title()


def in_words(prerequisite: str, name_of: Callable[[str], str] = guessed_name) -> str:
    """Put a prerequisite into words, such as "Reed Walker or Sneak 3"."""

    def words(option: Option) -> str:
        if not option.least:
            return name_of(option.key)
        return f"{'Level' if option.key == LEVEL else SKILLS[option.key].name} {option.least}"

    return " or ".join(map(words, options_of(prerequisite)))


def from_words(text: str, names: Container[str], key_of: Callable[[str], str]) -> str:
    """Parse a prerequisite from words, such as "Reed Walker or Sneak 3", into its stored form.

    `names` holds casefolded Talent names, so that one such as "do or die" is not split.
    """

    def option(words: str) -> str:
        plain = re.sub(r" or (?:higher|more|above|better)$", "", words.casefold())
        if words.casefold() not in names:
            if level := _LEVEL_TEXT.fullmatch(plain):
                return f"{LEVEL}:{max(1, int(level[1] or level[2]))}"
            if (rank := _RANK_TEXT.fullmatch(plain)) and (rank[1] or rank[4]) in SKILLS:
                return f"{rank[1] or rank[4]}:{rank[2] or rank[3]}"
        return key_of(words)

    if text.casefold() in names:
        return key_of(text)
    pieces: list[str] = []
    for piece in re.split(r"(?i) or (?!(?:higher|more|above|better)\b)", re.sub(r"(?i)^either ", "", text)):
        if pieces and f"{pieces[-1]} or {piece}".casefold() in names:
            pieces[-1] += f" or {piece}"
        else:
            pieces.append(piece)
    return "|".join(dict.fromkeys(option(piece.strip()) for piece in pieces))
