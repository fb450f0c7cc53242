import pytest
from django.contrib.auth import get_user

from accounts.models import User
from tests.fixtures.clients import PASSWORD


def sign_up(client, name="dee", password=PASSWORD, query="", **fields):
    return client.post(
        f"/accounts/signup/{query}", {"username": name, "password1": password, "password2": password} | fields
    )


def sign_in(client, name="ann", password=PASSWORD, **fields):
    return client.post("/accounts/login/", {"username": name, "password": password} | fields)


def test_signing_up_signs_in(web):
    client = web(None)
    assert sign_up(client, "Łucja").status_code == 302
    assert get_user(client).username == "Łucja"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": "ANN"}, "already exists"),
        ({"name": "two words"}, "valid username"),
        ({"name": "nul\0"}, "Null characters"),
        ({"name": "x" * 151}, "at most 150"),
        ({"password": "short"}, "too short"),
        ({"password": "password123"}, "too common"),
        ({"password2": "something else"}, "didn’t match"),
    ],
)
def test_a_bad_sign_up_says_why_and_makes_nobody(web, ann, fields, reason):
    response = sign_up(web(None), **fields)
    assert (response.status_code, User.objects.count()) == (422, 1)
    assert reason in response.text


@pytest.mark.parametrize(
    ("asked", "reached"),
    [("/campaigns/?a=1", "/campaigns/?a=1"), ("//elsewhere.invalid/", "/characters/"), ("home", "/characters/")],
)
def test_signing_in_goes_on_only_to_our_own_pages(web, ann, asked, reached):
    assert sign_in(web(None), next=asked)["Location"] == reached


def test_signing_out(web, ann):
    client = web(ann)
    client.post("/accounts/logout/")
    assert get_user(client).is_anonymous


def test_wrong_passwords_lock_one_name_and_not_the_table(web, ann, ben, settings):
    settings.AXES_FAILURE_LIMIT = 3
    client = web(None)
    assert [sign_in(client, password="wrong").status_code for _ in range(3)] == [422, 422, 429]
    locked = sign_in(client)
    assert "Wait 10 minutes" in locked.text
    assert get_user(client).is_anonymous
    assert sign_in(client, "ben").status_code == 302


def test_sign_ups_are_limited(web, settings):
    settings.LIMITS = {"sign_ups": 1}
    sign_up(web(None), "dee")
    assert "Try again later" in sign_up(web(None), "eve").text
    assert User.objects.count() == 1


def test_closed_sign_up(web, settings):
    settings.SIGN_UP = "closed"
    response = sign_up(web(None))
    assert (response.status_code, User.objects.count()) == (403, 0)
    assert "Sign-up is closed" in response.text


def test_sign_up_by_invitation_needs_a_campaigns_link(web, campaign, settings):
    settings.SIGN_UP = "invite"
    assert sign_up(web(None)).status_code == 403
    assert sign_up(web(None), query="?next=/join/made-up/").status_code == 403
    assert sign_up(web(None), query=f"?next=/join/{campaign.invite}/").status_code == 302


def test_htmx_is_told_that_the_sign_in_expired(web):
    response = web(None).post("/accounts/settings/", headers={"HX-Request": "true"})
    assert response.status_code == 401
    assert "not saved" in response.text


def test_the_header_brings_a_visitor_back_to_their_invitation(web, campaign):
    client, back = web(None), f"?next=%2Fjoin%2F{campaign.invite}%2F"
    for path in (f"/join/{campaign.invite}/", f"/accounts/login/{back}"):
        assert f'<a href="/accounts/signup/{back}">Sign up</a>' in client.get(path).text
    assert '<a href="/accounts/signup/">Sign up</a>' in client.get("/").text
