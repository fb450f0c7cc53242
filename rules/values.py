"""The basic types that both games use: frozen values, refusals, storable text and dice."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, NoReturn, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, StringConstraints

from rules.frozen import MUTABLE, frozen

# Rolls one die: given its sides, it returns the face. The rules have no randomness of their own.
Dice = Callable[[int], int]
Answer = TypeVar("Answer")
Base = TypeVar("Base", bound="Value")


def _freeze(fields: dict[str, Any]) -> None:
    if not MUTABLE.isdisjoint(map(type, fields.values())):
        for name, value in fields.items():
            if type(value) in MUTABLE:
                fields[name] = frozen(value)


class Value(BaseModel):
    """Base for the rules' data: immutable, validated on the way in, and stored as JSON."""

    # This stops assignment to a field; `_freeze` stops changes to the dict or list in one.
    model_config = ConfigDict(frozen=True, extra="forbid")

    def model_post_init(self, context: Any, /) -> None:
        _freeze(self.__dict__)

    def but(self, **changes: Any) -> Self:
        """A copy with these fields changed. Their names are checked, but their values are not."""
        if not changes.keys() <= self.__pydantic_fields__.keys():
            unknown = min(changes.keys() - self.__pydantic_fields__.keys())
            raise TypeError(f"{type(self).__name__} has no field {unknown!r}.")
        _freeze(changes)
        return self.model_copy(update=changes)

    def as_a(self, base: type[Base]) -> Base:
        """Convert to one of its base classes, keeping only that class's fields."""
        return base(**{name: getattr(self, name) for name in base.model_fields})


@dataclass(frozen=True)
class Refusal:
    """Why something cannot be done, in a sentence that a player can act on."""

    code: str
    message: str


class Waivable(Refusal):
    """A refusal that whoever asked can set aside, by asking again with `anyway`."""


ANSWERED = Refusal("answered", "That has already been answered or withdrawn.")


class Refused(Exception):
    """An exception that carries refusals out of a transaction, so that nothing of it is kept."""

    def __init__(self, *refusals: Refusal) -> None:
        self.refusals = refusals
        super().__init__(" ".join(refusal.message for refusal in refusals))


def refuse(code: str, message: str) -> NoReturn:
    raise Refused(Refusal(code, message))


def granted(answer: Answer | Refusal) -> Answer:
    """Return a rule's answer, or raise `Refused` if it is a Refusal."""
    if isinstance(answer, Refusal):
        raise Refused(answer)
    return answer


_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def storable(text: str) -> str:
    """Validate that text can be stored: PostgreSQL holds neither NUL nor half of a surrogate pair."""
    if _UNSTORABLE.search(text):
        raise ValueError("it holds a character that cannot be stored")
    return text


def _not_a_truth_value(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("it must be a whole number")
    return value


LONGEST_LINE = 200
LONGEST_PROSE = 5000

Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_LINE), AfterValidator(storable)]
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_LINE), AfterValidator(storable)
]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_PROSE), AfterValidator(storable)]
# Forms send numbers as text, so pydantic's strict mode is too strict; its lax mode reads `true` as 1.
Whole = Annotated[int, BeforeValidator(_not_a_truth_value)]
