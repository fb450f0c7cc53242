"""Choosing among options with dice."""

from collections.abc import Iterable
from typing import TypeVar

from rules.emberwatch.book import Book
from rules.emberwatch.creation.build import Build
from rules.emberwatch.creation.roles import Role, closest_roles
from rules.values import Dice

Option = TypeVar("Option")


def any_of(dice: Dice, options: Iterable[Option]) -> Option:
    options = list(options)
    return options[dice(len(options)) - 1]


def shuffled(dice: Dice, options: Iterable[Option]) -> list[Option]:
    options = list(options)
    for last in range(len(options) - 1, 0, -1):
        other = dice(last + 1) - 1
        options[last], options[other] = options[other], options[last]
    return options


def role_for(build: Build, book: Book, dice: Dice) -> Role:
    return any_of(dice, closest_roles(build, book))
