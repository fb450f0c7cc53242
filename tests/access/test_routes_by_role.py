import re
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.contrib.messages import get_messages
from django.db import connection, transaction
from django.urls import URLResolver, get_resolver, resolve, reverse

from emberwatch_site.api import api as api_root
from tests.access.routes import OK, PLACEHOLDER, SIGN_IN, all_rows

ROWS = all_rows()
API = "/api/v1"
# What any request may leave behind: a toast or a sign-in in the session, and the receipt of its form.
BOOKKEEPING = {"sessions.Session", "accounts.FormReceipt"}
ERROR_NOTICE = re.compile(r'<p class="notice (?:bad|warn)"[^>]* role="alert">([^<]+)')


def outcome(response):
    """OK, SIGN_IN, a status of 403 or 404, or else what went wrong, in words that help to mend the row."""
    status = response.status_code
    if status == 401 or response.get("Location", "").startswith(f"{reverse('accounts:login')}?next="):
        return SIGN_IN
    if status in (403, 404):
        return status
    toasts = [str(message) for message in get_messages(response.wsgi_request)]
    if status >= 400:
        return f"{status}: {toasts or response.text[:300]}"
    if status == 302 and toasts and response.wsgi_request.method == "GET":
        return f"turned away: {toasts}"
    if not response.streaming and b'aria-invalid="true"' in response.content:
        return "a form with errors"
    if not response.streaming and (notice := ERROR_NOTICE.search(response.content.decode(errors="replace"))):
        return f"a page with an error: {notice[1]}"
    return OK


def stored():
    """Every row of the product's tables. Counting statements would not do, as an UPDATE or DELETE may change none."""
    tables = [model._meta.db_table for model in apps.get_models() if model._meta.label not in BOOKKEEPING]
    rows = {}
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)} ORDER BY 1")
            rows[table] = cursor.fetchall()
    return rows


def outcome_of_sending(row, client, path, body):
    """As `outcome`, but a request to change something is OK only if it did."""
    before = None if row.method == "GET" else stored()
    if path.startswith(API):
        got = outcome(client.request(row.method, path.removeprefix(API), body))
    else:
        got = outcome(getattr(client, row.method.lower())(path, body))
    if got != OK or before is None:
        return got
    if stored() == before:
        return OK if row.stores_nothing else "nothing changed: name the state that it needs in `given`"
    return f"something changed, in {row.stores_nothing}" if row.stores_nothing else OK


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.route)
def test_each_role_gets_what_the_table_says(row, request, campaign, api, web):
    users = [None, *(request.getfixturevalue(name) for name in row.who._fields[1:])]
    got = {}
    for role, user in zip(row.who._fields, users, strict=True):
        path, body = row.prepare(request)
        with transaction.atomic():
            client = api(user) if path.startswith(API) else web(user)
            got[role] = outcome_of_sending(row, client, path, body)
            transaction.set_rollback(True)
    assert got == row.who._asdict()


def page_routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from page_routes(pattern.url_patterns, route)
        elif not route.startswith("api/"):
            yield route


def shape(route):
    """A route without the names of its parameters, which Django and OpenAPI spell differently."""
    return re.sub(r"<[^>]+>|\{[^}]+\}", "*", "/" + route.removeprefix("/"))


@pytest.mark.sweep
def test_no_route_is_missing_from_the_table():
    listed = set()
    for row in ROWS:
        route = shape(resolve(urlsplit(PLACEHOLDER.sub("1", row.path)).path).route)
        listed.add(f"{row.method} {route}" if route.startswith(API) else route)
    pages = {shape(route) for route in page_routes(get_resolver().url_patterns)}
    paths = api_root.get_openapi_schema()["paths"]
    operations = {f"{method.upper()} {shape(path)}" for path, methods in paths.items() for method in methods}
    missing = sorted((pages | operations) - listed)
    assert not missing, "Add a row to tests/access/rows/ for:\n" + "\n".join(missing)
