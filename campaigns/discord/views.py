"""The GM's page for connecting a campaign to Discord."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import current_user
from campaigns.access import gm_of
from campaigns.discord import webhooks
from common.forms import Ticked, Typed, pressed, value_from
from common.pages import saved


class WebhookForm(webhooks.WebhookEdit):
    address: Typed = ""
    rolls: Ticked
    levels: Ticked
    recaps: Ticked


def settings(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = gm_of(current_user(request), campaign_id).campaign
    if request.method != "POST":
        return render(
            request, "campaigns/discord/settings.html", {"campaign": campaign, "webhook": webhooks.webhook_of(campaign)}
        )
    match pressed(request.POST):
        case "disconnect":
            webhooks.disconnect(campaign)
            return saved(request, request.path, "Disconnected from Discord.")
        case "test":
            webhooks.say_hello(campaign)
            return saved(request, request.path, "A test message is on its way.")
    webhooks.configure(campaign, value_from(WebhookForm, request.POST))
    return saved(request, request.path, "Saved.")
