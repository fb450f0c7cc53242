import re
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.template import engines
from django.urls import NoReverseMatch
from django.utils import timezone
from jinja2 import UndefinedError, meta, nodes

from common.jinja import COMPONENTS_FOLDER, PURE_COMPONENTS


def rendered(source, request=None, **context):
    return engines["jinja2"].from_string(source).render(context, request)


def test_text_is_escaped_in_a_page_and_in_a_component():
    assert rendered("{{ name }}", name='<b a="">') == "&lt;b a=&#34;&#34;&gt;"
    assert "<x>" not in rendered("{{ ui.figure(name, name, ((name, name),), key=name) }}", name="<x>")


def test_a_remembered_component_does_not_mistake_text_for_markup():
    assert "<x>" in rendered("{{ ui.pips(1, label=name|safe) }}", name="<x>")
    assert "<x>" not in rendered("{{ ui.pips(1, label=name) }}", name="<x>")


@pytest.mark.parametrize("source", ["{{ nmae }}", "{% if seat.nmae %}{% endif %}", "{{ ui.nmae() }}"])
def test_a_misspelt_name_is_an_error(source):
    with pytest.raises(UndefinedError, match="nmae"):
        rendered(source, seat=SimpleNamespace(name="Brin"))


@pytest.mark.parametrize("source", ["{{ row.items }}", "{% if row.items %}{% endif %}", "{{ row.items == 1 }}"])
def test_a_method_that_is_not_called_is_an_error_in_tests(source):
    with pytest.raises(TypeError, match="without calling it"):
        rendered(source, row={"items": 1})


@pytest.mark.sweep
def test_every_template_compiles_and_no_imported_macro_wants_a_pages_variable():
    environment = engines["jinja2"].env
    names = environment.list_templates(extensions=["html"])
    trees = {name: environment.parse(environment.loader.get_source(environment, name)[0]) for name in names}
    wanted = {name: meta.find_undeclared_variables(tree) for name, tree in trees.items()}
    imported = {each.template.value for tree in trees.values() for each in tree.find_all(nodes.FromImport)}
    for name in imported | {name for name in names if name.startswith(COMPONENTS_FOLDER)}:
        assigned = {each.name for each in trees[name].find_all(nodes.Name) if each.ctx == "store"}
        assert wanted[name] - assigned == set(), name


def test_no_remembered_component_depends_on_who_asks_or_when():
    environment = engines["jinja2"].env
    files = environment.list_templates(filter_func=lambda file: file.startswith(COMPONENTS_FOLDER))
    trees = (environment.parse(environment.loader.get_source(environment, file)[0]) for file in files)
    macros = {macro.name: macro for tree in trees for macro in tree.find_all(nodes.Macro)}

    def used_by(name):
        """The globals, filters and components that a component uses, and all that those use."""
        used = {each.name for each in macros[name].find_all((nodes.Name, nodes.Filter))}
        used -= {argument.name for argument in macros[name].args}
        called = (
            getattr(call.node, "attr", None) or getattr(call.node, "name", None)
            for call in macros[name].find_all(nodes.Call)
        )
        return used.union(*(used_by(other) for other in set(called) & macros.keys() - {name}))

    of_the_request = {"current_request", "csrf_value", "form_key", "forms", "querystring", "reachable_link"}
    assert "csrf_value" in used_by("post_button")
    for name in PURE_COMPONENTS:
        assert not used_by(name) & (of_the_request | {"now", "date"}), name


def test_no_python_module_writes_markup():
    packages = [folder.parent for folder in Path(settings.ASSETS_DIR).glob("*/__init__.py")]
    modules = [module for package in packages if package.name != "tests" for module in package.rglob("*.py")]
    assert len(modules) > 100
    assert [module for module in modules if re.search(r"\b(format_html|mark_safe)\b", module.read_text())] == []


def test_an_imported_macro_gets_the_token_and_path_of_its_own_request(rf):
    source = '{% from "sheets/play/_commit.html" import commit_button %}{{ commit_button("Go") }}'
    source += '{% call ui.form() %}{% endcall %}{{ ui.tab("/a/", "A") }}'
    first, second = (rendered(source, rf.get(path)) for path in ("/a/", "/b/"))
    tokens = [set(re.findall(r'name="csrfmiddlewaretoken" value="(\w{64})"', page)) for page in (first, second)]
    assert [len(each) for each in tokens] == [1, 1]
    assert tokens[0] != tokens[1]
    assert ["aria-current" in page for page in (first, second)] == [True, False]


def test_url_follows_its_arguments_and_refuses_an_unknown_name():
    assert [rendered("{{ url('sheets:spend', id) }}", id=id) for id in "ab"] == [
        "/characters/a/spend/",
        "/characters/b/spend/",
    ]
    with pytest.raises(NoReverseMatch):
        rendered("{{ url('nowhere') }}")


def test_querystring_keeps_the_other_fields(rf):
    request = rf.get("/?tag=a&tag=b&page=1")
    assert rendered("{{ querystring(page=2) }}", request) == "?tag=a&amp;tag=b&amp;page=2"
    assert rendered("{{ querystring(page=none, tag=none) }}", request) == "?"


def test_a_time_is_shown_in_the_readers_zone():
    with timezone.override("Asia/Tokyo"):
        assert rendered("{{ at|date('j M H:i') }}", at=datetime(2026, 3, 1, 20, tzinfo=UTC)) == "2 Mar 05:00"


def test_markdown_leaves_html_scripts_and_images_inert():
    html = rendered("{{ ui.markdown(text) }}", text="# Big\n**b** <b>x</b> [a](javascript:x) ![i](http://host/i.png)")
    assert "<strong>b</strong> &lt;b&gt;x&lt;/b&gt;" in html
    assert not any(tag in html for tag in ("<h1", "<img", 'href="javascript'))


def test_drawings_say_their_numbers_in_words():
    assert rendered("{{ ui.pips(3) }}").count('class="on"') == 3
    assert 'aria-label="Soak: 2 of 5 left"' in rendered("{{ ui.boxes(2, 5) }}")
    assert 'aria-label="HP: -3 of 20"><rect width="0%"' in rendered("{{ ui.meter(-3, 20) }}")
    assert rendered("{{ ui.die(5) }}").count("<circle") == 5
    chart = rendered("{{ ui.instinct_chart(of) }}", of={"kinship": 3, "curiosity": 0})
    assert 'aria-label="Kinship 3, Curiosity 0"' in chart
