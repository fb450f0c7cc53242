"""What both games are built on: an Action is decided into a Change, and a state is its Changes applied in order."""

import importlib
import pkgutil
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar, Union, get_origin

from pydantic import Field, TypeAdapter

from rules.values import Refusal, Value, Whole

State = TypeVar("State", bound=Value)
Context = TypeVar("Context")

# Who may take an action. "either" is the owner or the GM; an "ally" is anyone at the same table.
# A "server" action is never read from a request: it is one part of something that other code has already allowed.
Who = Literal["either", "owner", "gm", "ally", "server"]


class Change(Value, Generic[State]):
    """A recorded change to a state.

    It holds the price paid and the dice that fell, so it applies the same way for ever.
    """

    type: str
    # The heading under which the ledger files it.
    kind: ClassVar[str]
    # If set, why this kind of line cannot be undone.
    irreversible: ClassVar[str] = ""

    @property
    def label(self) -> str:
        raise NotImplementedError

    @property
    def promise(self) -> str:
        """The effect of this change as its button states it, so that a press on an outdated page can be refused."""
        return self.label

    def stands(self, state: State, /) -> bool:
        """Whether `state` meets this change's prerequisites and price. It never reprices or rerolls."""
        return True

    @property
    def rests_on(self) -> int | None:
        """The number of an earlier line whose undoing also undoes this one, for a need that the state cannot show."""
        return None

    def follows(self, state: State, in_force: Container[int]) -> bool:
        return (self.rests_on is None or self.rests_on in in_force) and self.stands(state)

    def apply(self, state: State, /) -> State:
        raise NotImplementedError


class Action(Value, Generic[State, Context]):
    """A request to change a state, as it comes from a form or the API."""

    type: str
    who: ClassVar[Who] = "either"

    def decide(self, state: State, table: Context, /) -> Change[State] | Refusal:
        raise NotImplementedError


class Undo(Value):
    """Undo a ledger line. Set `cascade` to accept any warning, and to undo the later lines that depend on it too."""

    type: Literal["undo"] = "undo"
    who: ClassVar[Who] = "either"
    entry: Annotated[Whole, Field(ge=1, le=2**31 - 1)]
    cascade: bool = False
    # The ledger's length when the user accepted the consequences. A later line that would fall is asked about anew.
    seen: Annotated[Whole, Field(ge=1, le=2**31 - 1)] | None = None


ActionOrUndo = Action[Any, Any] | Undo


def _unchanged(state: State) -> State:
    return state


def _no_warning(before: Value, after: Value) -> str:
    return ""


@dataclass(frozen=True)
class Game(Generic[State]):
    """All that the ledger needs to know about a game."""

    name: str
    # The version of a stored state. `rules/formats.py` decides it.
    format: int
    state: type[State]
    # The package whose modules define the game's Actions and Changes.
    package: str
    # The figure that the ledger keeps a running balance of.
    balance: Callable[[State], int]
    # What follows from any change, such as death.
    settle: Callable[[State], State] = _unchanged
    # What the user must accept before an undo takes the state from one to the other, if anything.
    undo_warning: Callable[[State, State], str] = _no_warning

    def apply(self, state: State, change: Change[State]) -> State:
        return self.settle(change.apply(state))

    def replay(
        self, start: State, changes: Iterable[tuple[int, Change[State]]], in_force: set[int] | None = None
    ) -> tuple[State, list[int]]:
        """The state after the numbered changes, and the numbers of those left out because they do not stand.

        To go on from partway, give the numbers of the lines `in_force` so far. It is added to.
        """
        state, fallen = start, []
        in_force = set() if in_force is None else in_force
        for number, change in changes:
            if change.follows(state, in_force):
                state = self.apply(state, change)
                in_force.add(number)
            else:
                fallen.append(number)
        return state, fallen

    @cached_property
    def action_types(self) -> Mapping[str, type[Value]]:
        defined = self._defined(Action).items()
        return {name: kind for name, kind in defined if issubclass(kind, Action) and kind.who != "server"} | {
            "undo": Undo
        }

    @cached_property
    def change_types(self) -> Mapping[str, type[Change[Any]]]:
        return {name: kind for name, kind in self._defined(Change).items() if issubclass(kind, Change)}

    @cached_property
    def any_action(self) -> Any:
        """The annotation of one action of any type, for schemas."""
        return _told_apart_by_type(self.action_types.values())

    def read_action(self, data: object) -> Action[State, Any] | Undo:
        return self._actions.validate_python(data)

    def read_stored_action(self, data: object) -> Action[State, Any]:
        """Parse an action that our own code stored, which may therefore be a "server" action."""
        return self._stored_actions.validate_python(data)

    def read_change(self, data: object) -> Change[State]:
        return self._changes.validate_python(data)

    @cached_property
    def _actions(self) -> TypeAdapter[Action[State, Any] | Undo]:
        return TypeAdapter(self.any_action)

    @cached_property
    def _stored_actions(self) -> TypeAdapter[Action[State, Any]]:
        return TypeAdapter(_told_apart_by_type(self._defined(Action).values()))

    @cached_property
    def _changes(self) -> TypeAdapter[Change[State]]:
        return TypeAdapter(_told_apart_by_type(self.change_types.values()))

    def _defined(self, base: type[Value]) -> dict[str, type[Value]]:
        """The package's subclasses of `base` that name their `type`, so that adding one takes no registration."""
        found: dict[str, type[Value]] = {}
        for module in pkgutil.walk_packages(importlib.import_module(self.package).__path__, f"{self.package}."):
            for member in vars(importlib.import_module(module.name)).values():
                if isinstance(member, type) and get_origin(member) is None and issubclass(member, base):
                    field = member.model_fields["type"]
                    if not field.is_required() and found.setdefault(field.default, member) is not member:
                        raise TypeError(f"Two classes have the type {field.default!r}.")
        return found


def _told_apart_by_type(classes: Iterable[type[Value]]) -> Any:
    return Annotated[Union[tuple(classes)], Field(discriminator="type")]  # noqa: UP007
