"""Runs the examples in docs/api.md against the real server."""

import doctest
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


def examples(language):
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL))


@pytest.fixture(autouse=True)
def _environment(monkeypatch, server, api, ann):
    monkeypatch.chdir(ROOT)
    for name, value in {"SERVER": server, "TOKEN": api(ann).token, "no_proxy": "127.0.0.1"}.items():
        monkeypatch.setenv(name, value)


def test_the_python_examples_print_what_the_page_says():
    session = doctest.DocTestParser().get_doctest(examples("pycon"), {}, "docs/api.md", None, None)
    results = doctest.DocTestRunner().run(session)
    assert results.attempted
    assert not results.failed


@pytest.mark.skipif(not shutil.which("curl"), reason="It needs curl.")
def test_the_shell_example_gives_the_odds():
    printed = subprocess.run(examples("sh"), shell=True, check=True, capture_output=True).stdout
    assert round(json.loads(printed)["at_least"]["20"], 2) == 0.31
