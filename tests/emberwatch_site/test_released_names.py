"""Every public name of the release still imports from its old path, and takes the same arguments."""

import inspect
import json
import subprocess
import sys
from functools import reduce
from importlib import import_module

import pytest

from tests.factories import SAMPLES

# By module: "name", or "name(its arguments)".
RELEASED = json.loads((SAMPLES / "released-names.json").read_text(encoding="utf-8"))


def fault_of(module, released):
    name, _, arguments = released.rstrip(")").partition("(")
    try:
        found = reduce(getattr, name.split("."), import_module(module))
    except (ImportError, AttributeError) as error:
        return f"{module}.{name}: {error}"
    if not released.endswith(")"):
        return None
    old_names = getattr(found, "old_arguments", {})
    now = {
        old_names.get(each.name, each.name): each
        for each in inspect.signature(found).parameters.values()
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY) and each.name != "self"
    }
    then = arguments.split()
    in_order = [key for key, each in now.items() if each.kind is each.POSITIONAL_OR_KEYWORD and key in then]
    newly_required = [key for key, each in now.items() if key not in then and each.default is each.empty]
    if set(then) - set(now) or newly_required or not in_order == then[: len(in_order)] == [*now][: len(in_order)]:
        return f"{module}.{released} now takes {' '.join(now)}"
    return None


def test_every_released_name_imports_and_takes_its_arguments():
    for module in RELEASED:
        import_module(module)
    faults = [fault_of(module, name) for module, names in RELEASED.items() for name in names]
    assert [fault for fault in faults if fault] == []


def test_an_old_path_gives_the_very_same_module():
    assert import_module("common.limits") is import_module("common.limits")


@pytest.mark.parametrize(
    "program",
    [
        "from rules.emberwatch.dice import Pool; from rules.emberwatch import odds; assert 'django' not in sys.modules",
        "from accounts.dice import system_dice; assert system_dice(1) == 1",
    ],
)
def test_old_paths_work_in_a_program_that_has_not_set_up_django(program):
    subprocess.run([sys.executable, "-c", f"import sys; {program}"], check=True)
