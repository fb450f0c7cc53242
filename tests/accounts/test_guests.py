from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.core.management import call_command
from django.db.models import BooleanField, DateTimeField
from django.utils import timezone

from accounts.guests import ensure_user
from accounts.merging import references_to, unique_sets
from accounts.models import User
from compendium import library
from compendium.kinds import TALENT
from party.models import DemoAccount
from rules.emberwatch.talents.talent import Talent
from rules.values import Refused
from tests.factories import CharacterFactory, DraftFactory, MemberFactory, UserFactory
from tests.fixtures.clients import PASSWORD


@pytest.fixture
def guest(db):
    return UserFactory(username="guest-1", guest=True)


def sign_in(client, name):
    return client.post("/accounts/login/", {"username": name, "password": PASSWORD})


def test_signing_up_keeps_the_guests_characters(web, guest):
    character, client = CharacterFactory(owner=guest), web(guest)
    client.post("/accounts/signup/", {"username": "dee", "password1": PASSWORD, "password2": PASSWORD})
    user = get_user(client)
    assert (user.username, user.is_guest) == ("dee", False)
    assert list(user.characters.all()) == [character]


def test_a_failed_sign_up_leaves_the_guest_as_they_were(web, guest):
    client = web(guest)
    page = client.post("/accounts/signup/", {"username": "dee", "password1": PASSWORD, "password2": "other"})
    assert 'value="dee"' in page.text
    assert get_user(client).is_guest


def test_signing_in_moves_characters_and_their_history(web, guest, ann, brin):
    character, client = CharacterFactory(owner=guest), web(guest)
    sign_in(client, "ann")
    assert get_user(client) == ann
    assert set(ann.characters.all()) == {brin, character}
    assert character.ledger.entries.get().actor == ann
    assert not User.objects.filter(is_guest=True).exists()


def test_a_merge_may_pass_the_limit_on_characters(web, guest, ann, brin, settings):
    settings.LIMITS = {"characters": 1}
    CharacterFactory(owner=guest)
    sign_in(web(guest), "ann")
    assert ann.characters.count() == 2


def test_a_wrong_password_moves_nothing(web, guest, ann):
    character = CharacterFactory(owner=guest)
    web(guest).post("/accounts/login/", {"username": "ann", "password": "wrong"})
    assert guest.characters.get() == character


def test_two_seats_in_one_campaign_become_one_that_keeps_the_gms_role(web, guest, ann, campaign):
    MemberFactory(campaign=campaign, user=guest, is_gm=True)
    sign_in(web(guest), "ann")
    assert campaign.members.get(user=ann).is_gm


def test_homebrew_of_the_same_name_is_kept_twice(web, guest, ann):
    for user, words in ((guest, "The guest's."), (ann, "Ann's.")):
        library.save(user, TALENT, Talent(key="x", name="Quick Feet", description=words))
    sign_in(web(guest), "ann")
    kept = {key: talent.description for key, talent in library.own_entries(ann, TALENT).items()}
    assert kept.pop("quick-feet") == "Ann's."
    assert list(kept.values()) == ["The guest's."]


def test_no_model_could_lose_content_in_a_merge():
    for reference in references_to(User):
        if reference.model is DemoAccount:  # No guest has one.
            continue
        if unique_sets(reference) and not hasattr(reference.model, "make_distinct"):
            for field in reference.model._meta.fields:
                assert field.primary_key or field.is_relation or isinstance(field, BooleanField | DateTimeField), field


@pytest.mark.parametrize(("name", "value"), [("SIGN_UP", "invite"), ("SIGN_UP", "closed"), ("LIMITS", {"guests": 0})])
def test_guests_can_be_refused(rf, settings, name, value):
    setattr(settings, name, value)
    request = rf.post("/")
    request.user = AnonymousUser()
    with pytest.raises(Refused, match="Sign in"):
        ensure_user(request)


def test_only_guests_long_away_with_nothing_but_drafts_are_cleaned_up(web, campaign, sam):
    today = timezone.localdate()

    def guest(name, days):
        return UserFactory(username=name, guest=True, last_seen=today - timedelta(days))

    DraftFactory(owner=guest("lapsed", 31))
    guest("recent", 30)
    CharacterFactory(owner=guest("builder", 400))
    MemberFactory(campaign=campaign, user=guest("member", 400))
    web(guest("returning", 400)).get("/accounts/settings/")
    User.objects.filter(pk=sam.pk).update(last_seen=today - timedelta(400))

    call_command("clean_up", verbosity=0)
    left = set(User.objects.values_list("username", flat=True))
    assert left == {"recent", "builder", "member", "returning", "ann", "ben", "gail", "sam"}
