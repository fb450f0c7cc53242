"""Prepared queries, whose SQL is built once and reused.

They are for what nearly every request asks: Django takes several times longer to write that SQL than to run it.
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import lru_cache, wraps
from typing import Any, NoReturn, TypeVar
from weakref import WeakSet

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet

Row = TypeVar("Row")

# Every prepared query, so that a test can compare each with its plain form.
PREPARED: WeakSet[Callable[..., list[Any]]] = WeakSet()


class ArgumentMisused(Exception):
    """Raised when a prepared query depends on its argument in a way that SQL written once cannot follow.

    Not a TypeError, which Django catches in places.
    """


class _Argument:
    """A stand-in for a prepared query's argument. It can be put in a filter, and raises if its value is looked at."""

    def __init__(self, place: int) -> None:
        self._place = place
        self.hashable = False

    def __hash__(self) -> int:
        return id(self) if self.hashable else self._refuse()

    def resolve_expression(self, *args: Any, **kwargs: Any) -> "_Slot":
        return _Slot(self._place)

    def _refuse(self, *args: object) -> NoReturn:
        raise ArgumentMisused(
            f"A prepared query looked at the value of its argument {self._place + 1}. It may only filter by it."
        )

    # Python would answer these for any object. It refuses the rest itself: `<`, `+`, `len`, `in` and so on.
    __bool__ = __eq__ = __ne__ = __str__ = __repr__ = __format__ = _refuse


class _Slot(Expression):
    """The place of an argument in the SQL."""

    def __init__(self, place: int) -> None:
        super().__init__(output_field=Field())
        self.place = place

    def as_sql(self, *args: Any, **kwargs: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def _filled(slots: Sequence[Any], values: Sequence[Any]) -> list[Any]:
    return [values[each.place] if isinstance(each, _Slot) else each for each in slots]


def _check_against_plain(query: Callable[..., "QuerySet[Any]"], types: Sequence[type], sql: str, slots: Any) -> None:
    """Raise unless the prepared SQL matches the SQL that the query builds for sample arguments.

    This catches uses of an argument that its stand-in cannot notice, such as `isinstance` and `is None`.
    """
    for kind in types:
        if not (kind is int or issubclass(kind, str)):
            raise ArgumentMisused(f"The prepared query {query.__name__} was given {kind.__name__}.")
    samples = [number if kind is int else str(number) for number, kind in enumerate(types, 1)]
    plain_sql, plain_values = query(*samples).query.sql_with_params()
    # Django puts brackets around an expression, and a stand-in is one.
    is_same_sql = plain_sql.replace("(%s)", "%s") == sql.replace("(%s)", "%s")
    if not is_same_sql or [*map(str, plain_values)] != [*map(str, _filled(slots, samples))]:
        raise ArgumentMisused(f"The prepared query {query.__name__} writes other SQL for a real argument.")


def prepared(query: Callable[..., "QuerySet[Any, Row]"]) -> Callable[..., list[Row]]:
    """Decorate a function that returns a QuerySet, so that its SQL is built once and each call returns fresh rows.

    `query` is given stand-ins, so it may only filter by its arguments: any other use raises. They reach the
    database as they are, and must be strings or whole numbers.
    """

    @lru_cache(maxsize=64)
    def written(*types: type) -> tuple["QuerySet[Any, Row]", Any, str, Any]:
        arguments = [_Argument(place) for place in range(len(types))]
        rows = query(*arguments)
        for argument in arguments:
            argument.hashable = True  # Django hashes a query's annotations as it writes the SQL.
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, slots = compiler.as_sql()
        _check_against_plain(query, types, sql, slots)
        find_converters = compiler.get_converters
        found: list[Any] = []

        def converters(columns: Any) -> Any:
            """What turns each column into Python's types. The columns never change, so it is looked up once."""
            if not found:
                found.append(find_converters(columns))
            return found[0]

        compiler.get_converters = converters
        return rows, compiler, sql, slots

    @wraps(query)
    def run(*values: str | int) -> list[Row]:
        model_rows, model_compiler, sql, slots = written(*map(type, values))
        rows, compiler = model_rows.all(), copy(model_compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]  # Each thread has its own.
        compiler.as_sql = lambda: (sql, _filled(slots, values))
        rows.query.get_compiler = lambda *args, **kwargs: compiler  # type: ignore[method-assign]
        return list(rows)

    PREPARED.add(run)
    return run
