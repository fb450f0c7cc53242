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
    """From any category, if that is not one."""
    names = [category] if category in TOPICS else TOPICS
    topics = [Topic(name, question) for name in names for question in TOPICS[name] if question != unlike]
    return topics[dice(len(topics)) - 1]
