"""What holds for every form, present and future, tried on all of them."""

import re
from pathlib import Path
from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup
from django.conf import settings
from django.core.handlers.base import BaseHandler
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import FormReceipt
from common.secret_links import holds_secret
from rules.values import Refusal, Refused
from tests.access.routes import OK, all_rows, filled
from tests.fixtures.forms import sent_by, submit
from tests.fixtures.pages import PAGES

POSTS = [row for row in all_rows() if row.method == "POST" and not row.path.startswith("/api/")]
TEMPLATES = Path(settings.ASSETS_DIR) / "templates"
# The macros themselves, and a widget that Django draws.
MAY_WRITE_FIELDS = {"ui/components/forms.html", "compendium/editor/select.html"}


def test_every_form_and_field_is_drawn_by_the_shared_macros():
    by_hand = re.compile(r'<form\b(?! method="dialog")|<(?:input|select|textarea)\b[^>]*\bname=|formmethod=')
    names = (path.relative_to(TEMPLATES).as_posix() for path in TEMPLATES.rglob("*.html"))
    texts = {name: (TEMPLATES / name).read_text(encoding="utf-8") for name in names if name not in MAY_WRITE_FIELDS}
    assert [name for name, text in texts.items() if by_hand.search(text)] == []


def writes(queries):
    """Those to the product's own tables. A toast or a sign-in may touch the session."""
    statements = (query["sql"] for query in queries)
    changes = (sql for sql in statements if sql.startswith(("INSERT", "UPDATE", "DELETE")))
    return [sql for sql in changes if "django_session" not in sql and "last_login" not in sql]


@pytest.mark.parametrize("row", POSTS, ids=lambda row: row.route)
def test_a_form_sent_again_changes_nothing_and_a_tap_takes_one_request(row, request, campaign, web):
    role = [role for role, outcome in row.who._asdict().items() if outcome == OK][-1]
    browser = web(request.getfixturevalue(role))

    def send():
        path, body = row.prepare(request)
        headers = {"HX-Request": "true", "HX-Target": "main", "HX-Current-URL": "http://testserver/characters/"}
        return browser.post(path, {**(body or {}), "form_key": "the same"}, headers=headers)

    assert send().status_code == 200, "The reply is a page, or the way to another: never a redirect to follow."
    with CaptureQueriesContext(connection) as queries:
        assert send().status_code == 200
    assert writes(queries) == []
    assert not any(holds_secret(receipt.location.encode()) for receipt in FormReceipt.objects.all())


@pytest.fixture
def every_post_is_refused(monkeypatch):
    def refusing(handler, view):
        def refuse(request, **arguments):
            if request.method == "POST":
                raise Refused(Refusal("no", "Not today."))
            return view(request, **arguments)

        return refuse

    monkeypatch.setattr(BaseHandler, "make_view_atomic", refusing)


@pytest.mark.sweep
def test_with_javascript_off_a_refused_form_comes_back_as_typed(request, campaign, web, ann, gail):
    typed_into = "textarea[name]:not([readonly]), input[name]:is(:not([type]), [type=number]):not([name=password])"
    paths = sorted({filled(page, request) for page in PAGES if "pdf" not in page})
    request.getfixturevalue("every_post_is_refused")
    tried, lost = 0, []
    for browser in (web(ann), web(gail)):
        for path in paths:
            page = browser.get(path)
            if page.status_code != 200 or not page["Content-Type"].startswith("text/html"):
                continue
            forms = BeautifulSoup(page.text, "html.parser").select("form")
            for place, form in enumerate(forms):
                if form.select_one("[name=form_key]") and (field := form.select_one(typed_into)):
                    field["value"] = field.string = "4711"
                    fields = sent_by(form)
                    back = submit(browser, urljoin(path, form.get("action", "")), fields, page=path)
                    shown = BeautifulSoup(back.text, "html.parser").select("form")[place]
                    tried += 1
                    if (back.status_code, sent_by(shown)[field["name"]]) != (422, fields[field["name"]]):
                        lost.append((path, field["name"]))
    assert lost == []
    assert tried > 50
