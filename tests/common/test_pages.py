import pytest

from common.pages import previous_page, saved

pytestmark = pytest.mark.django_db


def htmx(target, at="/"):
    return {"HX-Request": "true", "HX-Target": target, "HX-Current-URL": f"http://testserver{at}"}


def test_a_page_allows_no_inline_script_and_no_other_host(client):
    assert set(client.get("/")["Content-Security-Policy"].split("; ")) == {
        "default-src 'self'",
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    }


def test_one_template_has_three_layouts(client):
    whole, main, drawer = (client.get("/", headers=sent) for sent in ({}, htmx("main"), htmx("drawer-body")))
    assert ["<html" in page.text for page in (whole, main, drawer)] == [True, False, False]
    assert ['<main id="main"' in page.text for page in (whole, main, drawer)] == [True, True, False]
    for page in (whole, main, drawer):
        assert "Start building" in page.text
        assert page["Cache-Control"] == "no-store"


def test_htmx_loads_another_page_whole(client):
    response = client.post("/characters/new/", headers=htmx("main"))
    assert response["HX-Redirect"].endswith("/build/concept/")
    assert "sessionid" in response.cookies


@pytest.mark.parametrize(
    "drawer, status, header", [("close", 204, "HX-Trigger"), ("show", 303, "Location"), ("leave", 200, "HX-Redirect")]
)
def test_saving_from_a_drawer(rf, drawer, status, header):
    response = saved(rf.post("/", headers=htmx("drawer-body")), "/next/", drawer=drawer)
    assert (response.status_code, header in response) == (status, True)


def test_an_error_is_a_page_or_for_htmx_a_sentence(client):
    assert "<h1>Lost in the dark</h1>" in client.get("/nowhere/").text
    assert client.get("/nowhere/", headers=htmx("main")).text == "There is nothing here, or it is not yours to see."


def test_a_failed_csrf_check_hands_back_what_was_typed(client):
    client.handler.enforce_csrf_checks = True
    page = client.post("/characters/new/", {"note": "An evening’s worth of <notes> here", "password": "a b " * 9})
    assert page.status_code == 403
    assert "worth of &lt;notes&gt;" in page.text
    assert "a b a b" not in page.text


@pytest.mark.parametrize(
    "referer, path",
    [
        ("http://testserver/a/?q=1", "/a/?q=1"),
        ("http://other.example/a/", ""),
        ("http://testserver//a/", ""),
        ("//[", ""),
    ],
)
def test_the_previous_page_is_always_our_own(rf, referer, path):
    assert previous_page(rf.get("/", headers={"Referer": referer})) == path


def test_a_limit_keeps_its_own_status(client, settings):
    settings.LIMITS = {"guests": 0}
    response = client.post("/characters/new/", headers=htmx("main"))
    assert (response.status_code, "Retry-After" in response) == (429, True)
