"""Pydantic's errors as sentences that name the field."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError

from rules.values import Refusal

MOST_PROBLEMS = 20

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


def refusals_from(error: ValidationError, whole: str = "The input") -> list[Refusal]:
    """Turn a pydantic error into refusals.

    `whole` is what a sentence calls the input itself, when no one field is at fault.
    """
    return refusals_from_details(error.errors(include_url=False), whole)


def refusals_from_details(details: Iterable[Mapping[str, Any]], whole: str) -> list[Refusal]:
    refusals = (
        Refusal("missing" if detail["type"] == "missing" else "invalid", _sentence(detail, whole)) for detail in details
    )
    return list(dict.fromkeys(refusals))[:MOST_PROBLEMS]


def _sentence(detail: Mapping[str, Any], whole: str) -> str:
    field = _field_name(detail["loc"])
    subject = f"“{field}”" if field else whole
    context = detail.get("ctx", {})
    if detail["type"] == "string_too_short" and context["min_length"] == 1:
        return f"{subject} cannot be blank."
    if predicate := PREDICATES.get(detail["type"]):
        try:
            return f"{subject} {predicate.format(**context)}."
        except (KeyError, ValueError):  # A bound that is not a number, such as a date.
            pass
    reason = detail["msg"].removeprefix("Value error, ").removeprefix("Assertion failed, ").rstrip(".")
    return f"{subject} is not valid: {_printable(reason)}."


def _field_name(location: Iterable[str | int]) -> str:
    # Pydantic also puts its own markers in the path, such as "[key]" and "function-after[...]".
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in location if "[" not in str(step))
    return _printable("".join(steps).removeprefix("."))


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "\N{REPLACEMENT CHARACTER}" for letter in text)
