import re
from collections import Counter
from typing import Annotated

import pytest
from django.template import engines
from jinja2 import nodes
from pydantic import Field

from common import jinja
from common.bounds import bounds, longest, low_high
from emberwatch_site.jinja import APPS
from rules.values import Name, Value, Whole

Small = Annotated[Whole, Field(ge=-2, le=7)]


class Sample(Value):
    plain: Small
    optional: Small | None = None
    described: Small | None = Field(None, description="Words.")
    keyed: dict[str, Small] = {}
    hours: Annotated[float, Field(gt=0, le=48)] = 1
    endless: Annotated[Whole, Field(ge=1)] = 1
    names: Annotated[tuple[Name, ...], Field(max_length=4)] = ()


@pytest.mark.parametrize("field", ["plain", "optional", "described", "keyed"])
def test_bounds_are_found_however_the_number_is_wrapped(field):
    assert bounds(Sample, field) == {"min": -2, "max": 7}
    assert low_high(Sample, field) == {"low": -2, "high": 7}


def test_an_excluded_floor_is_the_nearest_that_a_page_can_say():
    assert bounds(Sample, "hours") == {"min": 0, "max": 48}


def test_a_list_is_measured_by_its_items_and_not_by_their_text():
    assert longest(Sample, "names") == 4


@pytest.mark.parametrize("field", ["endless", "misspelt"])
def test_a_field_with_no_cap_is_an_error(field):
    with pytest.raises(LookupError, match=field):
        bounds(Sample, field)


def test_an_input_and_a_stepper_draw_their_bounds():
    source = '{{ ui.input("a", **bounds(model, "plain")) }}'
    source += '{{ ui.stepper("b", 1, "B", **low_high(model, "plain")) }}'
    assert engines["jinja2"].from_string(source).render({"model": Sample}).count('min="-2" max="7"') == 2


def test_no_two_apps_give_a_global_the_same_name():
    names = Counter(name for module in (jinja, *APPS) for name in module.GLOBALS)
    assert [name for name, count in names.items() if count > 1] == []


def numbers_in(node):
    constants = [node] if isinstance(node, nodes.Const) else node.find_all(nodes.Const)
    return {int(each.value) for each in constants if str(each.value).lstrip("-").isdigit()}


def is_badly_bounded(call):
    """Whether a call writes a cap out, or draws a number field with none. A floor of 0 or 1 is no cap."""
    called = getattr(call.node, "attr", None) or getattr(call.node, "name", None)
    given = {keyword.key: keyword.value for keyword in call.kwargs}
    caps = [given[key] for key in ("max", "high", "maxlength") if key in given]
    floors = [given[key] for key in ("min", "low", "minlength") if key in given]
    if called == "stepper":
        floors, caps = floors + call.args[3:4], caps + call.args[4:]
    runs = call.args if called == "range" else call.args[2:3] if called == "scale" else []
    is_number = called == "stepper" or (called == "input" and getattr(given.get("type"), "value", "") == "number")
    return (
        any(map(numbers_in, caps))
        or any(numbers_in(each) - {0, 1} for each in floors + runs)
        or (is_number and not caps and not call.dyn_kwargs)
    )


def badly_bounded_lines(source):
    return [call.lineno for call in engines["jinja2"].env.parse(source).find_all(nodes.Call) if is_badly_bounded(call)]


@pytest.mark.parametrize(
    "call",
    [
        'ui.input("a", maxlength=200)',
        'ui.input("a", type="number", max="9")',
        'ui.input("a", type="number", min=-5, max=most)',
        'ui.input("a", type="number", min=1)',
        'ui.stepper("a", 1, "A", high=most or 99)',
        'ui.stepper("a", 1, "A", 1, 20)',
        'ui.stepper("a", 1, "A")',
        'ui.scale("a", 1, (1, 2, 3), "A")',
        "range(1, 11)",
    ],
)
def test_a_literal_or_missing_cap_is_noticed(call):
    assert badly_bounded_lines("{{ " + call + " }}") == [1]


def test_every_field_takes_its_cap_from_python():
    environment = engines["jinja2"].env
    found = [
        f"{name}:{line}"
        for name in environment.list_templates(extensions=["html"])
        for line in badly_bounded_lines(environment.loader.get_source(environment, name)[0])
    ]
    assert found == [], "Use bounds(), low_high() or a named constant."


def test_every_bound_that_a_template_names_exists():
    environment = engines["jinja2"].env
    sources = (
        environment.loader.get_source(environment, name)[0] for name in environment.list_templates(extensions=["html"])
    )
    named = {each for source in sources for each in re.findall(r'\b(bounds|low_high|longest)\((\w+), "(\w+)"', source)}
    assert len(named) > 50
    for reader, model, field in named:
        assert environment.globals[reader](environment.globals[model], field)
