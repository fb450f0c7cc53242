"""Reads the numbers and short lists in the cells of a list of gear or stat blocks."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from pydantic import ValidationError

from common.problems import on_a_page, refusals_from
from compendium.reading.fields import unique
from rules.emberwatch.definitions import DAMAGE_TYPES
from rules.values import Refusal, Refused, Value, refuse

Thing = TypeVar("Thing", bound=Value)
_NUMBER = re.compile(r"([+−-]?\d{1,6})(?:[.,]0+)? ?(?:d6?|dice|ft\.?|feet|'|’|boxes|hp|uses|charges)?", re.IGNORECASE)


def listed(text: str) -> tuple[str, ...]:
    return unique(re.split(r"[#,;|\n]", text))


def numbers(cells: Mapping[str, str], **fields: str) -> dict[str, int]:
    """Parse whole numbers from cells, skipping empty ones. `fields` maps each key of the result to its column."""
    found = {}
    for name, column in fields.items():
        if unique([text := cells.get(column, "")]):
            if not (number := _NUMBER.fullmatch(text)):
                refuse("invalid", f"Its {column} must be a whole number, not “{text[:40]}”.")
            found[name] = int(number[1].replace("−", "-"))
    return found


def damage_type(word: str) -> str:
    key = word.strip().lower().replace("cold", "ice")
    return key if key in DAMAGE_TYPES else refuse("invalid", f"There is no damage type called “{word[:40]}”.")


def resistances(text: str) -> Iterator[tuple[str, int]]:
    """Parse a list such as "Fire 2, +1 Ice" into damage types and their points of Resistance."""
    for piece in listed(text):
        if not (points := re.search(r"[+−-]?\d{1,3}", piece)):
            refuse("invalid", f"Write a Resistance with its points, as in “Fire 2”, not “{piece[:40]}”.")
        name = re.sub(r"(?i)resistance|:", "", piece.replace(points[0], ""))
        yield damage_type(name), int(points[0].replace("−", "-"))


def built(model: type[Thing], fields: Callable[[], dict[str, Any]]) -> Thing | Refusal:
    """Build a model from a row's fields, or return a Refusal that says why the row is invalid."""
    try:
        return model.model_validate(fields())
    except Refused as refused:
        return refused.refusals[0]
    except ValidationError as error:
        return Refusal("invalid", " ".join(map(on_a_page, refusals_from(error, "It"))))
