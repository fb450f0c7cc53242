"""Queries that nearly every request makes. Django takes several times longer to write their SQL than to run it."""

from collections.abc import Callable
from copy import copy
from functools import lru_cache, wraps
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet

Row = TypeVar("Row")


class _Slot(Expression):
    """Stands for an argument while the SQL is written."""

    def __init__(self, place: int) -> None:
        super().__init__(output_field=Field())
        self.place = place

    def as_sql(self, *args: Any, **kwargs: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def prepared(query: Callable[..., "QuerySet[Any, Row]"]) -> Callable[..., list[Row]]:
    """Writes the SQL once, and runs it afresh at each call.

    `query` is called once for each number of arguments, with stand-ins, so it may only filter by them.
    They reach the database as they are: pass strings and whole numbers.
    """

    @lru_cache(maxsize=64)
    def written(count: int) -> tuple["QuerySet[Any, Row]", Any, str, Any]:
        rows = query(*map(_Slot, range(count)))
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, slots = compiler.as_sql()
        return rows, compiler, sql, slots

    @wraps(query)
    def run(*values: str | int) -> list[Row]:
        model_rows, model_compiler, sql, slots = written(len(values))
        rows, compiler = model_rows.all(), copy(model_compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]  # Each thread has its own.
        compiler.as_sql = lambda: (sql, [values[each.place] if isinstance(each, _Slot) else each for each in slots])
        rows.query.get_compiler = lambda *args, **kwargs: compiler  # type: ignore[method-assign]
        return list(rows)

    return run
