from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import current_user
from campaigns.access import member_of


def party(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return render(request, "campaigns/frame.html", {"member": member_of(current_user(request), campaign_id)})
