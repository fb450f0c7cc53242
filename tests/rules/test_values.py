"""States and the books' tables are shared between requests, so nothing in them may be changeable."""

import copy
import dataclasses
import json
import pickle
import pkgutil
from collections.abc import Mapping, Sequence
from importlib import import_module
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import pytest
from pydantic import BaseModel

import rules
from rules.emberfall.party import Party
from rules.emberwatch.character import Character
from rules.frozen import frozen
from rules.values import Value
from tests.factories import sample
from tests.fixtures.cast import played, state_of

# The table of moved names is read only by the import system.
MODULES = [
    import_module(each.name) for each in pkgutil.walk_packages(rules.__path__, "rules.") if each.name != "rules.moved"
]


def mutable_parts(thing, path):
    """The path of each plain dict, list or set, however deep."""
    if type(thing) in (dict, list, set, bytearray):
        yield path
    if isinstance(thing, BaseModel):
        parts = iter(thing)
    elif dataclasses.is_dataclass(thing) and not isinstance(thing, type):
        parts = ((field.name, getattr(thing, field.name)) for field in dataclasses.fields(thing))
    else:
        parts = (
            thing.items() if isinstance(thing, Mapping) else enumerate(thing if isinstance(thing, tuple | list) else ())
        )
    for name, part in parts:
        yield from mutable_parts(part, f"{path}.{name}")


def escapes_freezing(annotation, in_tuple=False):
    """A Value freezes the dicts and lists in its fields, but looks into no tuple and no other kind of object."""
    kind, inner = get_origin(annotation) or annotation, get_args(annotation)
    if kind in (Annotated, Union, UnionType):
        return any(escapes_freezing(each, in_tuple) for each in (inner[:1] if kind is Annotated else inner))
    if kind in (dict, list, set, Mapping, Sequence, Any):
        return in_tuple or any(map(escapes_freezing, inner))
    if kind is Literal or kind is ...:
        return False
    if issubclass(kind, tuple | frozenset):
        return any(escapes_freezing(each, True) for each in inner or getattr(kind, "__annotations__", {}).values())
    return not issubclass(kind, Value | str | int | float | type(None))


def test_no_field_of_any_value_can_hold_something_changeable():
    members = [each for module in MODULES for each in vars(module).values()]
    kinds = {each for each in members if isinstance(each, type) and not get_origin(each) and issubclass(each, Value)}
    assert {Character, Party} < kinds
    assert all(kind.model_config["frozen"] and kind.model_post_init is Value.model_post_init for kind in kinds)
    fields = {f"{kind.__name__}.{name}": field for kind in kinds for name, field in kind.model_fields.items()}
    assert [name for name, field in fields.items() if escapes_freezing(field.annotation)] == []
    assert escapes_freezing(tuple[dict[str, int], ...] | None)


def test_the_books_tables_are_frozen():
    """If this fails, wrap the table that it names in `frozen(...)`."""
    tables = {name: table for module in MODULES for name, table in vars(module).items() if name[0].isupper()}
    assert "TALENTS" in tables
    assert [path for name, table in tables.items() for path in mutable_parts(table, name)] == []


def test_a_state_is_frozen_however_it_was_made():
    hurt = played(state_of("brin"), type="take_damage", amount=9, damage_type="physical", boxes=1, soak_roll=3)
    counted = hurt.but(counters={"lucky": {"uses": 1}})
    for state in (
        counted,
        Character.model_validate_json(counted.model_dump_json()),
        copy.deepcopy(counted),
        pickle.loads(pickle.dumps(counted)),
    ):
        assert state == counted
        assert list(mutable_parts(state, "state")) == []
        with pytest.raises(TypeError, match="cannot be changed"):
            state.counters["lucky"]["uses"] = 2
    assert list(mutable_parts(Party.model_validate(sample("emberfall-party-1")["party"]), "party")) == []


def test_a_value_shares_nothing_with_its_callers():
    ranks = dict(state_of("brin").ranks)
    state = state_of("brin", ranks=ranks)
    ranks["sneak"] = state.model_dump()["ranks"]["sneak"] = 19
    assert state == state_of("brin")


@pytest.mark.parametrize(("plain", "readers"), [({"a": 1}, "fromkeys get items keys values"), ([2, 1], "count index")])
def test_every_way_of_changing_a_frozen_container_is_refused(plain, readers):
    data = frozen(plain)
    public = {name for name in dir(plain) if not name.startswith("_")} - {"copy", *readers.split()}
    for name in public | ({"__setitem__", "__delitem__", "__ior__", "__iadd__", "__imul__"} & set(dir(plain))):
        with pytest.raises(TypeError, match="cannot be changed"):
            getattr(data, name)()
    assert (data, json.dumps(data), type(data.copy())) == (plain, json.dumps(plain), type(plain))


@pytest.mark.parametrize("name", ["xp_unspnet", "level"])
def test_but_refuses_what_is_not_a_field(name):
    with pytest.raises(TypeError, match=f"Character has no field '{name}'"):
        state_of("brin").but(name="Bryn", **{name: 3})
