"""Connecting a campaign to a Discord channel, and posting there."""

import re
from typing import Literal

from django.db import transaction
from django.db.models import QuerySet

from campaigns.discord.courier import post
from campaigns.discord.messages import Embed
from campaigns.models import Campaign, Webhook
from common import limits
from common.queries import prepared
from rules.values import Refusal, Refused, Value

_ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks"
    r"/(?P<discord_id>\d{1,20})/(?P<token>[\w-]{1,200})/?(?:\?thread_id=(?P<thread_id>\d{1,20}))?",
    re.ASCII,
)
# The longest that the pattern matches.
LONGEST_WEBHOOK_ADDRESS = 300
NOT_AN_ADDRESS = "That is not the address of a Discord webhook. One starts with https://discord.com/api/webhooks/."


class WebhookEdit(Value):
    """Changes to a campaign's webhook. A blank address keeps the current one."""

    address: str = ""
    rolls: bool = True
    levels: bool = True
    recaps: bool = True


@prepared
def _working_webhooks(campaign_id: str) -> QuerySet[Webhook]:
    return Webhook.objects.filter(campaign=campaign_id, stopped=False)


def announce(
    campaign: Campaign | None, topic: Literal["rolls", "levels", "recaps"], title: str, text: str = ""
) -> None:
    """Post to the campaign's Discord channel after the commit, if it has that topic turned on.

    Never call it for anything hidden.
    """
    if campaign is None:
        return

    def send() -> None:
        for webhook in _working_webhooks(campaign.pk):
            if getattr(webhook, topic):
                post(webhook, Embed.of(title, text, markdown=topic == "recaps"))

    transaction.on_commit(send, robust=True)


def webhook_of(campaign: Campaign) -> Webhook | None:
    return Webhook.objects.filter(campaign=campaign).first()


@transaction.atomic
def configure(campaign: Campaign, edit: WebhookEdit) -> Webhook:
    Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
    topics = edit.model_dump(exclude={"address"})
    if not edit.address and Webhook.objects.filter(campaign=campaign).update(**topics):
        return Webhook.objects.get(campaign=campaign)
    parts = _ADDRESS.fullmatch(edit.address.strip())
    if not parts:
        raise Refused(Refusal("not_discord", NOT_AN_ADDRESS))
    disconnect(campaign)
    webhook = Webhook.objects.create(campaign=campaign, **parts.groupdict(""), **topics)
    say_hello(campaign)
    return webhook


def disconnect(campaign: Campaign) -> None:
    Webhook.objects.filter(campaign=campaign).delete()


def say_hello(campaign: Campaign) -> None:
    webhook = webhook_of(campaign)
    if webhook is None or webhook.stopped:
        raise Refused(Refusal("no_webhook", "Paste the address of a working webhook first."))
    limits.DISCORD_TESTS.spend(campaign.pk)
    embed = Embed.of(campaign.name, "Emberwatch can post to this channel.")
    transaction.on_commit(lambda: post(webhook, embed), robust=True)
