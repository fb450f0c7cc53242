"""The GM's page for connecting a campaign to Discord."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import current_user
from campaigns.access import gm_of
from campaigns.discord import webhooks
from common.pages import saved


def settings(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = gm_of(current_user(request), campaign_id).campaign
    if request.method != "POST":
        return render(
            request, "campaigns/discord/settings.html", {"campaign": campaign, "webhook": webhooks.webhook_of(campaign)}
        )
    match request.POST.get("do"):
        case "disconnect":
            webhooks.disconnect(campaign)
            return saved(request, request.path, "Disconnected from Discord.")
        case "test":
            webhooks.say_hello(campaign)
            return saved(request, request.path, "A test message is on its way.")
    topics = {topic: topic in request.POST for topic in ("rolls", "levels", "recaps")}
    webhooks.configure(campaign, webhooks.WebhookEdit(address=request.POST.get("address", ""), **topics))
    return saved(request, request.path, "Saved.")
