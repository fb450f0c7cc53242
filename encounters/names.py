"""Fighters' names, cut short enough for a chip."""

from collections import Counter
from collections.abc import Mapping


def first_word(name: str) -> str:
    """What a character is called for short: "Brin"."""
    word = name.partition(" ")[0]
    return name if word == "The" else word


def last_word(name: str) -> str:
    """What an enemy is called for short, with its number if it has one: "wight 2"."""
    words = name.split(" ")
    return " ".join(words[-2:] if words[-1].isdigit() else words[-1:])


def unless_shared(names: Mapping[str, str], short: Mapping[str, str]) -> dict[str, str]:
    """Each fighter's short name, by id, or the whole name where two would be called the same."""
    uses = Counter(short.values())
    return {key: short[key] if key in short and uses[short[key]] == 1 else name for key, name in names.items()}
