"""Dicts and lists that cannot be changed, for data that requests share.

They are subclasses, so they compare, validate and turn into JSON as the plain ones do. `|`, `+` and `copy()` give
plain ones.
"""

from typing import Any, NoReturn, TypeVar, cast

Data = TypeVar("Data")

MUTABLE = frozenset({dict, list, set})


def _refuse(self: object, *args: object, **kwargs: object) -> NoReturn:
    raise TypeError("This is shared and cannot be changed in place. Make a changed copy.")


class FrozenDict(dict[Any, Any]):
    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


class FrozenList(list[Any]):
    __slots__ = ()
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenList, (list(self),)


def frozen(data: Data) -> Data:
    """A read-only copy of a dict, list or set, and of those nested in it. Anything else is returned as it is."""
    plain: Any = data
    if type(plain) is dict:
        flat = MUTABLE.isdisjoint(map(type, plain.values()))
        return cast(Data, FrozenDict(plain if flat else {key: frozen(each) for key, each in plain.items()}))
    if type(plain) is list:
        return cast(Data, FrozenList(map(frozen, plain)))
    return cast(Data, frozenset(plain)) if type(plain) is set else data
