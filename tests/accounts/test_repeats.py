"""A form counts once, however often it is sent."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.db import connection

from accounts.models import FormReceipt, User
from tests.fixtures.cast import do, sheet
from tests.fixtures.clients import PASSWORD
from tests.fixtures.forms import fields_of

HIT = {"type": "lose_hp", "amount": 3}


def test_only_the_same_key_with_the_same_fields_is_a_repeat(web, ann, brin):
    browser, path = web(ann), brin.get_absolute_url()
    for fields in ({"form_key": "a"}, {"form_key": "a"}, {"form_key": "b"}, {"form_key": "a", "amount": 1}, {}, {}):
        browser.post(path, HIT | fields)
    assert sheet(brin).hp.current == 20 - 3 - 3 - 1 - 3 - 3


def test_a_refused_form_can_be_sent_again(web, ann, brin):
    browser, buy = web(ann), {"type": "raise_skill", "skill": "deception", "form_key": "a"}
    assert browser.post(brin.get_absolute_url(), buy).status_code == 422
    do(ann, brin, type="award_xp", amount=4)
    browser.post(brin.get_absolute_url(), buy)
    assert sheet(brin).character.ranks["deception"] == 2


@pytest.mark.django_db(transaction=True)
def test_twins_that_arrive_together_count_once(web, ann, brin):
    def send(browser):
        try:
            return browser.post(brin.get_absolute_url(), HIT | {"form_key": "a"}).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(send, [web(ann) for _ in range(4)])) == [302] * 4
    assert sheet(brin).hp.current == 17


def send_twice(browser, path, typed, *, first_reply_is_lost):
    fields = fields_of(browser.get(path), "#main form") | typed
    cookies = deepcopy(browser.cookies)
    browser.post(path, fields)
    if first_reply_is_lost:
        browser.cookies = cookies
    return fields, browser.post(path, fields, follow=True)


@pytest.mark.parametrize("lost", [True, False])
def test_signing_up_twice_signs_in_once(web, lost):
    typed = {"username": "wren", "password1": PASSWORD, "password2": PASSWORD}
    fields, page = send_twice(web(None, enforce_csrf_checks=True), "/accounts/signup/", typed, first_reply_is_lost=lost)
    assert (page.wsgi_request.path, page.wsgi_request.user) == ("/characters/", User.objects.get())

    elsewhere = web(None)
    elsewhere.post("/accounts/signup/", fields)
    assert "_auth_user_id" not in elsewhere.session


@pytest.mark.parametrize("lost", [True, False])
def test_changing_a_password_twice_stays_signed_in(web, ann, lost):
    typed = {"old_password": PASSWORD, "new_password1": "a new lantern", "new_password2": "a new lantern"}
    _, page = send_twice(web(ann, enforce_csrf_checks=True), "/accounts/password/", typed, first_reply_is_lost=lost)
    assert (page.wsgi_request.path, page.wsgi_request.user) == ("/accounts/settings/", ann)


def test_a_secret_link_is_never_stored_and_is_still_reached(web, campaign):
    link = f"/join/{campaign.invite}/"
    typed = {"username": "wren", "password1": PASSWORD, "password2": PASSWORD, "next": link}
    _, page = send_twice(web(None), "/accounts/signup/", typed, first_reply_is_lost=True)
    assert page.wsgi_request.path == link
    assert campaign.invite not in str(list(FormReceipt.objects.values()))
