import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from playwright.sync_api import expect

from accounts.models import ApiToken
from accounts.tokens import user_of_token
from tests.fixtures.clients import PASSWORD


def test_a_token_is_shown_once_and_stored_hashed(web, ann):
    secret = re.search(r"ew_[\w-]+", web(ann).post("/accounts/tokens/", {"name": "Bot"}).text)[0]
    assert user_of_token(secret) == ann
    assert secret not in web(ann).get("/accounts/tokens/").text
    assert secret not in str(ApiToken.objects.values().get())


def test_making_and_revoking_by_api(api, ann):
    client = api(ann)
    made = client.post("/account/tokens", {"name": "Bot"}).json()
    assert user_of_token(made["token"]) == ann
    assert [token["name"] for token in client.get("/account/tokens").json()] == ["Bot", "tests"]
    client.delete(f"/account/tokens/{made['id']}")
    assert user_of_token(made["token"]) is None


def test_tokens_are_limited(api, ann, settings):
    settings.LIMITS = {"tokens": 1}
    assert api(ann).post("/account/tokens", {"name": "Bot"}).json()["problems"][0]["code"] == "limit"


def test_the_command_prints_a_token_and_nothing_else(db):
    with pytest.raises(CommandError, match="--create"):
        call_command("token", "dee")
    printed = StringIO()
    call_command("token", "dee", create=True, stdout=printed)
    assert user_of_token(printed.getvalue().removesuffix("\n")).username == "dee"


def test_from_signing_up_to_a_revoked_token_in_a_browser(visit, axe):
    page = visit(None, "/accounts/signup/", phone=True)
    axe(page)
    page.get_by_label("Username").fill("dee")
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("[name=password2]").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="dee").click()
    page.get_by_role("link", name="Tokens").click()
    page.get_by_label("What is it for?").fill("Dice bot")
    page.get_by_role("button", name="Make token").click()
    secret = page.get_by_label("Your new token").first.input_value()
    assert user_of_token(secret).username == "dee"
    axe(page)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Revoke Dice bot").click()
    expect(page.locator("#tokens")).to_have_count(0)
    assert user_of_token(secret) is None
