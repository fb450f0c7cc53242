import re
from io import StringIO
from urllib.parse import urlsplit

from django.contrib.auth import get_user
from django.core.management import call_command

from common.events import ACCESS
from tests.factories import CharacterFactory, UserFactory
from tests.fixtures.clients import PASSWORD

NEW = {"new_password1": "seven quiet embers", "new_password2": "seven quiet embers"}


def choose_password(client, link):
    form = client.get(urlsplit(link).path, follow=True)
    return client.post(form.request["PATH_INFO"], NEW)


def link_for(name, **options):
    printed = StringIO()
    call_command("password_link", name, stdout=printed, **options)
    return printed.getvalue().strip()


def test_changing_it_signs_other_browsers_out(web, ann):
    here, elsewhere = web(ann), web(ann)
    assert here.post("/accounts/password/", {"old_password": "wrong"} | NEW).status_code == 422
    assert here.post("/accounts/password/", {"old_password": PASSWORD} | NEW).status_code == 302
    assert get_user(here).check_password(NEW["new_password1"])
    assert get_user(elsewhere).is_anonymous


def test_changing_it_by_api(api, ann):
    assert api(ann).post("/account/password", {"old_password": PASSWORD, "new_password": "x"}).status_code == 422
    assert (
        api(ann).post("/account/password", {"old_password": PASSWORD, "new_password": "\ud800" * 9}).status_code == 422
    )
    assert (
        api(ann).post("/account/password", {"old_password": PASSWORD, "new_password": "seven embers"}).status_code
        == 204
    )
    ann.refresh_from_db()
    assert ann.check_password("seven embers")
    assert ann.api_tokens.count() == 3


def test_a_link_from_the_command_works_once(web):
    link, client = link_for("dee", create=True), web(None)
    choose_password(client, link)
    assert get_user(client).username == "dee"
    assert "has been used" in choose_password(web(None), link).text


def test_a_guest_who_follows_a_link_keeps_their_characters(web, ann):
    guest = UserFactory(guest=True)
    character, client = CharacterFactory(owner=guest), web(guest)
    reply = choose_password(client, link_for("ann"))
    assert (get_user(client), ann.characters.get()) == (ann, character)
    assert "What you made as a guest is in your account." in client.get(reply["Location"]).text


def test_a_reset_shuts_out_browsers_tokens_and_streams(
    web, api, ann, ben, monkeypatch, django_capture_on_commit_callbacks
):
    sent = []
    monkeypatch.setattr("common.events._send", lambda event: sent.append((event.topics, event.kind)))
    elsewhere, script, bens_script = web(ann), api(ann), api(ben)
    link = link_for("ann")
    assert "revokes the account’s API tokens" in web(None).get(urlsplit(link).path, follow=True).text
    with django_capture_on_commit_callbacks(execute=True):
        choose_password(web(None), link)
    assert sent == [((ann.topic,), ACCESS)]
    assert get_user(elsewhere).is_anonymous
    assert [each.get("/account").status_code for each in (script, bens_script)] == [401, 200]


def test_without_mail_the_page_names_the_command(web):
    assert "password_link" in web(None).get("/accounts/forgotten/").text


def test_the_mailed_link_is_to_the_public_address(web, settings, mailoutbox):
    settings.EMAIL_URL, settings.PUBLIC_URL = "memorymail://", "https://ember.invalid"
    dee, client = UserFactory(username="dee", email="dee@ember.invalid"), web(None)
    unknown = client.post("/accounts/forgotten/", {"email": "nobody@ember.invalid"})
    known = client.post("/accounts/forgotten/", {"email": dee.email})
    assert unknown["Location"] == known["Location"]
    [mail] = mailoutbox
    choose_password(client, re.search(r"https://ember\.invalid/\S+", mail.body)[0])
    assert get_user(client) == dee
