"""API routes for a campaign's Discord webhook."""

from datetime import datetime

from django.http import Http404, HttpRequest
from ninja import Router, Schema, Status

from accounts.access import current_user
from campaigns.access import gm_of
from campaigns.discord import webhooks
from campaigns.models import Webhook

router = Router(tags=["discord"])
PATH = "/campaigns/{slug:campaign_id}/discord"


class WebhookStatus(Schema):
    """A webhook's settings and its latest delivery. Its address is a secret, and is never sent back."""

    discord_id: str
    rolls: bool
    levels: bool
    recaps: bool
    delivered: datetime | None
    failed: datetime | None
    failure: str
    is_failing: bool
    stopped: bool


@router.get(PATH, response=WebhookStatus)
def read_webhook(request: HttpRequest, campaign_id: str) -> Webhook:
    if webhook := webhooks.webhook_of(gm_of(current_user(request), campaign_id).campaign):
        return webhook
    raise Http404


@router.put(PATH, response=WebhookStatus)
def set_webhook(request: HttpRequest, campaign_id: str, edit: webhooks.WebhookEdit) -> Webhook:
    return webhooks.configure(gm_of(current_user(request), campaign_id).campaign, edit)


@router.delete(PATH, response={204: None})
def remove_webhook(request: HttpRequest, campaign_id: str) -> Status[None]:
    webhooks.disconnect(gm_of(current_user(request), campaign_id).campaign)
    return Status(204, None)


@router.post(f"{PATH}/test", response={204: None})
def test_webhook(request: HttpRequest, campaign_id: str) -> Status[None]:
    """Queues a test message. Read the webhook afterwards to see how it went."""
    webhooks.say_hello(gm_of(current_user(request), campaign_id).campaign)
    return Status(204, None)
