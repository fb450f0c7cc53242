"""Shortens fighters' names to fit the small buttons (chips) that show them."""

from collections import Counter
from collections.abc import Mapping


def first_word(name: str) -> str:
    """Shorten a character's name to its first word, such as "Brin". A name that starts with "The" stays whole."""
    word = name.partition(" ")[0]
    return name if word == "The" else word


def last_word(name: str) -> str:
    """Shorten an enemy's name to its last word, with its number if it has one: "wight 2"."""
    words = name.split(" ")
    return " ".join(words[-2:] if words[-1].isdigit() else words[-1:])


def unless_shared(names: Mapping[str, str], short: Mapping[str, str]) -> dict[str, str]:
    """Each fighter's short name, by id, or the whole name where two would be called the same."""
    uses = Counter(short.values())
    return {key: short[key] if key in short and uses[short[key]] == 1 else name for key, name in names.items()}
