"""How a form is read as a Value, and that no view or template reads one in another way."""

import ast
import re
from pathlib import Path
from typing import Annotated

import pytest
from django.http import QueryDict

from common.forms import FieldEach, Ticked, Typed, pressed, value_from
from rules.values import Value

ROOT = Path(__file__).parents[2]
RAW_READS = {"get", "getlist", "dict", "items", "lists", "values", "pop"}


class Sample(Value):
    plain: str = "usual"
    text: Typed | None = None
    texts: tuple[Typed, ...] = ()
    box: Ticked = False
    counts: dict[str, int] = {}
    cells: dict[str, Typed] = {}
    seen: Annotated[dict[str, int], FieldEach(("a", "b"), "{}_seen")] = {}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("plain=+&other=1", {}),
        ("plain=a&plain=b&plain=", {"plain": "b"}),
        ("text=", {"text": ""}),
        ("text=a&text=", {"text": ""}),
        ("text=+a%0D%0A+", {"text": " a\r\n "}),
        ("texts=a&texts=&texts=b", {"texts": ("a", "", "b")}),
        ("box=", {"box": True}),
        ("counts.rat=2&counts.owl=&counts=9", {"counts": {"rat": 2}}),
        ("cells.name=&cells.a.b=+c", {"cells": {"name": "", "a.b": " c"}}),
        ("a_seen=1&c_seen=3&seen.b=2", {"seen": {"a": 1}}),
    ],
)
def test_a_form_is_read_as_its_value_declares(query, expected):
    assert value_from(Sample, QueryDict(query)) == Sample(**expected)


def test_a_button_that_was_not_pressed_sends_nothing():
    form = QueryDict("do=delete")
    assert (pressed(form), pressed(form, "start")) == ("delete", "")


def is_form(node, names):
    match node:
        case ast.Attribute(attr="POST") | ast.Call(func=ast.Name(id="sent_fields")):
            return True
        case ast.Name(id=name):
            return name in names
        case ast.Call(func=ast.Attribute(attr="copy", value=original)):
            return is_form(original, names)
        case ast.BoolOp(values=options):
            return any(is_form(option, names) for option in options)
        case ast.IfExp(body=one, orelse=other):
            return is_form(one, names) or is_form(other, names)
    return False


def names_of_forms(function):
    """The function's QueryDict arguments, and the variables that it gives a posted form."""
    names = set()
    for node in ast.walk(function):
        match node:
            case ast.arg(arg=name, annotation=ast.Name(id="QueryDict")):
                names.add(name)
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                pairs = zip(targets, values, strict=False)
                names |= {ast.unparse(target) for target, value in pairs if is_form(value, names)}
            case ast.Assign(targets=[target], value=value) | ast.NamedExpr(target=target, value=value):
                names |= {ast.unparse(target)} if is_form(value, names) else set()
    return names


def raw_reads(source):
    lines = set()
    for function in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)):
        names = names_of_forms(function)
        unused = {node.value for node in ast.walk(function) if isinstance(node, ast.Expr)}
        for node in ast.walk(function):
            match node:
                case ast.Subscript(value=form, ctx=ast.Load()) if is_form(form, names):
                    lines.add(node.lineno)
                case ast.Call(func=ast.Attribute(value=form, attr=method)) if is_form(form, names):
                    lines |= {node.lineno} if method in RAW_READS and node not in unused else set()
    return sorted(lines)


@pytest.mark.parametrize(
    ("body", "is_raw"),
    [
        ("return request.POST.get('name')", True),
        ("return request.POST['name']", True),
        ("return (request.POST or request.GET).dict()", True),
        ("form, user = request.POST.copy(), None; return form.getlist('name')", True),
        ("sent = sent_fields(request); return sent.get('name')", True),
        ("return fields['name']", True),
        ("return 'start' in request.POST and request.GET.get('page')", False),
        ("form = value_from(Loot, request.POST); return form.counts.get('rat')", False),
    ],
)
def test_a_raw_read_is_noticed(body, is_raw):
    assert bool(raw_reads(f"def view(request, fields: QueryDict): {body}")) == is_raw


def test_no_view_or_template_reads_a_posted_value_raw():
    packages = [path.parent for path in ROOT.glob("*/__init__.py") if path.parent.name not in ("common", "tests")]
    modules = [path.relative_to(ROOT) for package in packages for path in package.rglob("*.py")]
    views = [path for path in modules if {"views", "forms"} & {*path.with_suffix("").parts}]
    assert Path("campaigns/discord/views.py") in views
    found = [f"{path}:{line}" for path in views for line in raw_reads((ROOT / path).read_text(encoding="utf-8"))]
    templates = (ROOT / "templates").rglob("*.html")
    found += [str(path) for path in templates if re.search(r"\.POST[.\[]", path.read_text(encoding="utf-8"))]
    assert found == [], "Read the form with common.forms.value_from, or a button's value with pressed."
