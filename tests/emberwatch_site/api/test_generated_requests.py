"""Schemathesis makes requests from the OpenAPI document. `GENERATED_REQUESTS=100` asks for a thorough run."""

import json
import os
from urllib.parse import urlencode

import pytest
from django.db import transaction
from django.urls import resolve
from hypothesis import HealthCheck, Phase, given, note, settings

from emberwatch_site.api import api as api_root
from tests.access.routes import OK, PLACEHOLDER, all_rows, filled
from tests.access.test_routes_by_role import API, shape

THOROUGH = int(os.environ.get("GENERATED_REQUESTS", "0"))


def rows_with_input(document):
    """The table of routes by roles lends each operation real ids, and a user who is let in."""
    templates, rows = {shape(path): path for path in document["paths"]}, {}
    for row in all_rows():
        if template := templates.get(shape(resolve(PLACEHOLDER.sub("1", row.path).partition("?")[0]).route)):
            described = document["paths"][template][row.method.lower()]
            if "requestBody" in described or any(each["in"] == "query" for each in described["parameters"]):
                rows.setdefault((template, row.method), row)
    return rows


def statuses_of(cases, client, path, real_ids):
    statuses = []

    @settings(max_examples=THOROUGH or 3, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(cases)
    def send(case):
        body = case.body if isinstance(case.body, dict | list | str | bytes | int | float) else None
        if isinstance(body, dict):
            body = body | real_ids
        elif isinstance(body, str) and "json" not in case.media_type:
            body = body.encode(errors="replace")
        address = f"{path}?{urlencode(case.query or {}, doseq=True, errors='replace')}"
        note(f"{case.method} {address} {body!r}")
        with transaction.atomic():
            statuses.append(client.request(case.method, address, body).status_code)
            transaction.set_rollback(True)
        assert statuses[-1] < 500

    send()
    return statuses


@pytest.mark.sweep
@pytest.mark.parametrize("mode", ["positive", "negative"] if THOROUGH else ["positive"])
def test_no_request_is_a_server_error(mode, request, campaign, api, ann, gail):
    import schemathesis  # It takes a second, which no other test should pay.

    document = json.loads(json.dumps(api_root.get_openapi_schema()))
    schema, statuses = schemathesis.openapi.from_dict(document), []
    for (template, method), row in rows_with_input(document).items():
        path = filled(row.path, request).removeprefix(API).partition("?")[0]
        fields = row.body if isinstance(row.body, dict) else {}
        real_ids = filled({name: value for name, value in fields.items() if PLACEHOLDER.search(str(value))}, request)
        cases = schema[template][method].as_strategy(generation_mode=schemathesis.GenerationMode(mode))
        statuses += statuses_of(cases, api(gail if row.who.gail == OK else ann), path, real_ids)
    assert statuses.count(404) < len(statuses) / 10
