"""Pydantic's errors as sentences that name the field."""

from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst
from pydantic import ValidationError

from rules.values import Refusal

MOST_PROBLEMS = 20
# Pydantic describes all of an error's faults or none, at about two kilobytes each.
MOST_DESCRIBED = 10_000

# What follows the field's name, by pydantic's error type. Braces take values from the error's context.
PREDICATES = {
    "missing": "is required",
    "extra_forbidden": "is not a known field",
    "string_type": "must be text",
    "string_unicode": "holds a character that cannot be stored",
    "string_too_short": "must have at least {min_length} characters",
    "string_too_long": "can have at most {max_length:,} characters",
    "string_pattern_mismatch": "is not in the expected form",
    "too_short": "must have at least {min_length} of them",
    "too_long": "can have at most {max_length:,} of them",
    "greater_than": "must be more than {gt:,g}",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than": "must be less than {lt:,}",
    "less_than_equal": "must be at most {le:,}",
    "int_parsing_size": "is too large a number",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
    "union_tag_not_found": "needs a {discriminator}",
    "union_tag_invalid": "has an unknown {discriminator}: it must be one of {expected_tags}",
    "json_invalid": "is not valid JSON: {error}",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "must be a whole number"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "must be a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "must be true or false"),
    **dict.fromkeys(("list_type", "tuple_type", "set_type", "frozen_set_type"), "must be a list"),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type", "dataclass_type"), "must be a JSON object"),
}


@dataclass(frozen=True)
class FieldRefusal(Refusal):
    """A refusal of one field. `message` names it as the API does, and a page uses its label."""

    # Its path, without the places in lists: "spell.parts".
    field: str
    # What is wrong with it: "is required".
    fault: str

    @property
    def label(self) -> str:
        words = self.field.rpartition(".")[2].replace("_", " ").replace("-", " ").split()
        return capfirst(" ".join(word.upper() if word in ("hp", "xp", "gm") else word for word in words))

    @property
    def alone(self) -> str:
        """The sentence to show beside the field."""
        return f"This {self.fault}."

    def name_among(self, names: Container[str]) -> str:
        """Return which of a form's field names this refusal is about, or "". A form may use only part of the path."""
        steps = self.field.split(".")
        parts = (".".join(steps[start:end]) for end in range(len(steps), 0, -1) for start in range(end))
        return next((part for part in parts if part in names), "")


def on_a_page(refusal: Refusal) -> str:
    """The refusal's sentence, with a field's label in place of its name in the code."""
    return f"“{refusal.label}” {refusal.fault}." if isinstance(refusal, FieldRefusal) else refusal.message


def refusals_from(error: ValidationError, whole: str = "The input") -> list[Refusal]:
    """Turn a pydantic error into refusals.

    `whole` is what a sentence calls the input itself, when no one field is at fault.
    """
    if (count := error.error_count()) > MOST_DESCRIBED:
        return [Refusal("invalid", f"{whole} has {count:,} values that are wrong, which is too many to list.")]
    return refusals_from_details(error.errors(include_url=False), whole)


def refusals_from_details(details: Iterable[Mapping[str, Any]], whole: str) -> list[Refusal]:
    return list(dict.fromkeys(_refusal(detail, whole) for detail in details))[:MOST_PROBLEMS]


def _refusal(detail: Mapping[str, Any], whole: str) -> Refusal:
    code, fault = "missing" if detail["type"] == "missing" else "invalid", _fault(detail)
    if not (name := _field_name(detail["loc"])):
        return Refusal(code, f"{whole} {fault}.")
    path = _field_name(step for step in detail["loc"] if isinstance(step, str))
    in_list = "has an entry that " if name.endswith("]") else ""
    return FieldRefusal(code, f"“{name}” {fault}.", path or name, in_list + fault)


def _fault(detail: Mapping[str, Any]) -> str:
    context = detail.get("ctx", {})
    if detail["type"] == "string_too_short" and context["min_length"] == 1:
        return "cannot be blank"
    if predicate := PREDICATES.get(detail["type"]):
        with suppress(KeyError, ValueError):  # A bound that is not a number, such as a date.
            return predicate.format(**context)
    reason = detail["msg"].removeprefix("Value error, ").removeprefix("Assertion failed, ").rstrip(".")
    return f"is not valid: {_printable(reason)}"


def _field_name(location: Iterable[str | int]) -> str:
    # Pydantic also puts its own markers in the path, such as "[key]" and "function-after[...]".
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in location if "[" not in str(step))
    return _printable("".join(steps).removeprefix("."))


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "\N{REPLACEMENT CHARACTER}" for letter in text)
