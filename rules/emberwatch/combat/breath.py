"""Things to talk about when two characters Take a Breath."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.emberwatch.definitions import read_data
from rules.values import Dice

TOPICS: Mapping[str, list[str]] = read_data("breath")


class Topic(NamedTuple):
    category: str
    question: str


def suggest(dice: Dice, category: str = "", *, unlike: str = "") -> Topic:
    """Pick a topic at random from a category, or from all if `category` is not one. It is never `unlike`."""
    names = [category] if category in TOPICS else TOPICS
    topics = [Topic(name, question) for name in names for question in TOPICS[name] if question != unlike]
    return topics[dice(len(topics)) - 1]
