import pytest

from campaigns.models import Roll
from characters.models import Prompt
from tests.fixtures.rolls import WATCHING

pytestmark = pytest.mark.django_db
MARKER = "the-moth-is-lying"


def everything_served(api, web, user, campaign, character):
    paths = [f"/campaigns/{campaign.pk}/rolls", f"/characters/{character.pk}/rolls"]
    return [api(user).get(path).text for path in paths] + [web(user).get(f"{path}/").text for path in paths]


def test_the_gms_hidden_roll_reaches_nobody_until_it_is_shown(api, web, campaign, gail, ann, brin):
    roll = api(gail).post(f"/characters/{brin.pk}/rolls", WATCHING | {"label": MARKER, "hidden": True}).json()
    assert all(MARKER in text for text in everything_served(api, web, gail, campaign, brin))
    assert not any(MARKER in text for text in everything_served(api, web, ann, campaign, brin))
    assert api(ann).post(f"/characters/{brin.pk}/rolls", WATCHING | {"against": roll["id"]}).status_code == 404
    api(gail).post(f"/rolls/{roll['id']}/reveal")
    assert all(MARKER in text for text in everything_served(api, web, ann, campaign, brin))


def test_what_repeats_a_hidden_total_is_hidden_too(api, campaign, gail, hidden_roll):
    assert api(gail).post(f"/campaigns/{campaign.pk}/rolls", {"dice": 3, "against": hidden_roll.pk}).json()["hidden"]


def test_discord_hears_only_of_open_rolls(discord, webhook, api, ann, brin):
    for label, hidden in ((MARKER, True), ("Past the guard", False)):
        api(ann).post(f"/characters/{brin.pk}/rolls", WATCHING | {"label": label, "hidden": hidden})
    (embed,) = discord.embeds()
    assert "Past the guard" in embed["description"]


def test_a_shared_sheet_cannot_be_rolled_by_a_fellow_player(api, campaign, ben, brin):
    campaign.share_sheets = True
    campaign.save()
    assert api(ben).post(f"/characters/{brin.pk}/rolls", WATCHING).status_code == 403


def test_a_log_keeps_its_latest_rolls(api, ann, brin, settings):
    settings.LIMITS = {"rolls": 2}
    for label in "abc":
        api(ann).post(f"/characters/{brin.pk}/rolls", {"dice": 1, "label": label})
    assert [roll.record.label for roll in Roll.objects.all()] == ["c", "b"]


def test_the_gm_asks_and_each_character_answers_once(api, web, campaign, gail, ann, brin, roll_call):
    assert "The GM asks for <b>Awareness</b> at Difficulty 16" in web(ann).get(f"/characters/{brin.pk}/").text
    answer = {"skill": "sneak", "instinct": "kinship", "call": roll_call.pk}
    roll = api(ann).post(f"/characters/{brin.pk}/rolls", answer).json()
    assert (roll["label"], roll["difficulty"]) == ("Awareness + Kinship", 16)
    assert "The GM asks" not in web(ann).get(f"/characters/{brin.pk}/").text
    assert api(ann).post(f"/characters/{brin.pk}/rolls", answer).json()["problems"][0]["code"] == "already_rolled"
    (call,) = api(gail).get(f"/campaigns/{campaign.pk}/roll-calls").json()
    assert [each["roll"] for each in call["answers"]] == [roll, None]
    api(gail).delete(f"/campaigns/{campaign.pk}/roll-calls/{roll_call.pk}")
    assert (Prompt.objects.count(), Roll.objects.count()) == (0, 1)


def test_answers_to_a_hidden_call_are_kept_from_other_players(api, campaign, gail, ann, ben, brin):
    calls = f"/campaigns/{campaign.pk}/roll-calls"
    call = api(gail).post(calls, {"skill": "insight", "instinct": "kinship", "hidden": True}).json()
    api(ann).post(f"/characters/{brin.pk}/rolls", {"call": call["id"]})
    assert [api(user).get(calls).json()[0]["answers"][0]["roll"] is None for user in (gail, ben)] == [False, True]


def test_long_logs_take_few_queries(api, web, campaign, gail, brin, roll_call, django_assert_max_num_queries):
    for _ in range(12):
        roll = api(gail).post(f"/characters/{brin.pk}/rolls", WATCHING).json()
    client = web(gail)
    for path in (f"/campaigns/{campaign.pk}/rolls/", f"/characters/{brin.pk}/rolls/", f"/rolls/{roll['id']}/"):
        with django_assert_max_num_queries(10):
            assert client.get(path).status_code == 200


def test_the_dice_of_anothers_hidden_roll_are_not_shown_by_their_address(web, ben, corra, hidden_roll):
    assert "tray" not in web(ben).get(f"{corra.get_absolute_url()}?rolled={hidden_roll.pk}").text
