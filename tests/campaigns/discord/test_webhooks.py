from collections import deque

import pytest
from django.db import transaction

from campaigns.discord import announce
from campaigns.discord.messages import Embed, length, next_message
from campaigns.models import Webhook

ADDRESS = "https://discord.com/api/webhooks/1234/not-a-real-token"


def status(api, gail, campaign):
    return api(gail).get(f"/campaigns/{campaign.pk}/discord").json()


@pytest.mark.parametrize(
    "address",
    [
        "",
        ADDRESS.replace("https", "http"),
        ADDRESS.replace("discord.com", "discord.com.invalid"),
        ADDRESS.replace("discord.com", "discord.com@elsewhere.invalid"),
        ADDRESS.replace("discord.com", "discord.com:8443"),
        ADDRESS.replace("1234", "١٢٣٤"),
        f"{ADDRESS}/../../users",
        f"{ADDRESS}\0",
    ],
)
def test_only_discords_webhook_addresses_are_accepted(api, gail, campaign, address):
    response = api(gail).put(f"/campaigns/{campaign.pk}/discord", {"address": address})
    assert response.json()["problems"][0]["code"] == "not_discord"
    assert not Webhook.objects.exists()


def test_connecting_says_hello_and_never_shows_the_token_again(discord, web, api, gail, campaign):
    path = f"/campaigns/{campaign.pk}/discord/"
    web(gail).post(path, {"address": f"{ADDRESS}?thread_id=56", "rolls": "on"})
    assert [embed["title"] for embed in discord.embeds()] == [campaign.name]
    assert discord.paths == ["/api/webhooks/1234/not-a-real-token?wait=true&thread_id=56"]
    page = web(gail).get(path).text
    assert "Working" in page
    assert "not-a-real-token" not in page + str(status(api, gail, campaign))


def test_only_wanted_topics_that_were_committed_go(discord, api, gail, campaign, webhook):
    api(gail).put(f"/campaigns/{campaign.pk}/discord", {"levels": False})
    announce(campaign, "levels", "Unwanted")
    with transaction.atomic():
        announce(campaign, "rolls", "Rolled back")
        transaction.set_rollback(True)
    announce(campaign, "recaps", "Session 1", "They lived.")
    assert [(embed["title"], embed["description"]) for embed in discord.embeds()] == [("Session 1", "They lived.")]


def test_names_are_unchanged_and_inert(discord, campaign, webhook):
    plain = 'Łucja Ярослав 美咲 🦊 O\'Hare "Red" / II =1+1 @everyone'
    announce(campaign, "rolls", plain, "# **a** [b](c) <@1> <b>x</b>\n> 3-2")
    [embed] = discord.embeds()
    assert embed["title"] == plain
    assert embed["description"] == "\\# \\*\\*a\\*\\* \\[b\\](c) \\<@1> \\<b>x\\</b>\n\\> 3-2"
    assert discord.messages[0]["allowed_mentions"] == {"parse": []}


def test_long_text_is_cut_and_split_to_discords_limits():
    long = Embed.of("🦊" * 300, "*" * 5000)
    assert (length(long.title), length(long.description)) == (255, 4095)
    assert long.description.endswith("\\*…")
    waiting = deque([long, long, *[Embed.of("Roll", "")] * 12])
    assert [len(next_message(waiting)["embeds"]) for _ in range(3)] == [1, 10, 3]


def test_a_slow_discord_delays_nobody_and_gets_the_rest_together(discord, campaign, webhook, settings):
    settings.LIMITS = {"discord_queue": 3}
    discord.may_answer.clear()
    announce(campaign, "rolls", "0")
    assert discord.called.wait(10)
    for number in "1234":
        announce(campaign, "rolls", number)
    discord.may_answer.set()
    assert [embed["title"] for embed in discord.embeds()] == ["0", "1", "2", "3"]
    assert len(discord.messages) == 2
    assert "some were dropped" in Webhook.objects.get().failure


def test_it_waits_as_long_as_discord_asks(discord, campaign, webhook):
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"}
    discord.replies = [(429, {"Retry-After": "7"}, {}), (200, spent, {})]
    announce(campaign, "rolls", "Sneak")
    assert len(discord.embeds()) == 2
    assert discord.waits == [7, 1.5]
    assert not Webhook.objects.get().is_failing


@pytest.mark.parametrize(
    ("reply", "tries", "words"),
    [((502, {}, {}), 4, "error of its own"), ((400, {}, {"message": "Invalid Form Body"}), 1, "Invalid Form Body")],
)
def test_the_gm_sees_a_failure(discord, web, gail, campaign, webhook, reply, tries, words):
    discord.replies = [reply] * 9
    announce(campaign, "rolls", "Sneak")
    assert len(discord.embeds()) == tries
    assert words in web(gail).get(f"/campaigns/{campaign.pk}/discord/").text


def test_a_deleted_webhook_is_never_called_again(discord, api, gail, campaign, webhook):
    discord.replies = [(404, {}, {"message": "Unknown Webhook"})]
    for _ in range(2):
        announce(campaign, "rolls", "Sneak")
        discord.settle()
    assert len(discord.messages) == 1
    assert status(api, gail, campaign)["stopped"]


def test_a_forbidden_post_is_reported_and_the_next_is_sent(discord, campaign, webhook):
    discord.replies = [(403, {}, {"message": "internal network error", "code": 40333})]
    announce(campaign, "rolls", "First")
    discord.settle()
    webhook.refresh_from_db()
    assert (webhook.stopped, webhook.failure) == (False, "Discord refused a message (403): internal network error.")
    announce(campaign, "rolls", "Second")
    assert [embed["title"] for embed in discord.embeds()] == ["First", "Second"]
    assert Webhook.objects.get().delivered


def test_an_address_stays_whole_and_the_text_around_it_is_escaped():
    text = Embed.of("Brin", "a_b https://maps.invalid/old_mill_road [x](https://a.invalid)").description
    assert text == r"a\_b https://maps.invalid/old_mill_road \[x\](https://a.invalid)"


def test_a_recap_is_formatted_as_on_the_site(discord, campaign, webhook):
    recap = "# The mill\n\nWe __won__, 2 * 3 <@1>.\n\n* [Map](https://a.invalid/a_b)\n* _Rope_\n\n> Run\n\n---"
    announce(campaign, "recaps", "Session 1", recap)
    assert discord.embeds()[0]["description"].strip().splitlines() == [
        *("**The mill**", "", r"We **won**, 2 \* 3 \<@1>.", ""),
        *("- Map ( https://a.invalid/a_b )", "- *Rope*", "", "> Run"),
    ]
