"""The list of campaigns, and a campaign's Hook, notes, house rules and settings."""

from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import current_user
from accounts.guests import ensure_user
from campaigns import prose
from campaigns.access import gm_of, member_of
from campaigns.models import Member
from characters.api.characters import PassageEdit
from characters.models import Approval
from common.forms import Ticked, Typed, posted_fields, value_from
from common.pages import saved
from party import campaign_setup
from party.notes import first_page
from party.switches import SWITCHES
from rules.emberwatch.house_rules import DEFAULT_RULES, HouseRules
from rules.values import Refusal, Refused

page = require_http_methods(["GET", "HEAD", "POST"])


class PassageForm(PassageEdit):
    field: Typed = ""
    text: Typed


class SettingsForm(campaign_setup.CampaignEdit):
    share_sheets: Ticked


@login_not_required
@page
def index(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        new = value_from(campaign_setup.NewCampaign, request.POST, name="")
        return redirect(campaign_setup.create(ensure_user(request), new).campaign)
    if not request.user.is_authenticated:
        return render(request, "party/list.html", {"rows": []})
    members = request.user.memberships.select_related("campaign__latest_session").order_by("-campaign__created")
    size = Count("campaign__characters", filter=Q(campaign__characters__deleted=None))
    asking = Approval.objects.filter(campaign__in=members.filter(is_gm=True).values("campaign"), status="waiting")
    waiting = dict(asking.order_by().values_list("campaign").annotate(Count("pk")))
    rows = [(member, waiting.get(member.campaign_id)) for member in members.annotate(size=size)]
    return render(request, "party/list.html", {"rows": rows})


@page
def hook(request: HttpRequest, campaign_id: str) -> HttpResponse:
    load = gm_of if request.method == "POST" else member_of
    return _write(request, load(current_user(request), campaign_id), "party/hook.html")


@page
def notes(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    return _write(request, gm, "party/notes.html")


def _write(request: HttpRequest, member: Member, template: str) -> HttpResponse:
    stale = None
    if request.method == "POST":
        edit = value_from(PassageForm, request.POST)
        try:
            prose.save(member, edit.field, edit.text, edit.revision)
        except prose.StaleEdit:
            member.campaign.refresh_from_db()
            stale = edit.model_dump()
        else:
            return saved(request, request.path)
    context: dict[str, object] = {"member": member, "hook": prose.hook_of(member.campaign), "stale": stale}
    for_gm = {"notes": lambda: prose.notes_of(member), "first_page": lambda: first_page(member)}
    context |= for_gm if member.is_gm else {}
    return render(request, template, context, status=422 if stale else 200)


@page
def house_rules(request: HttpRequest, campaign_id: str) -> HttpResponse:
    user = current_user(request)
    if request.method == "POST":
        switches = DEFAULT_RULES.model_dump() | posted_fields(HouseRules, request.POST)
        campaign_setup.set_house_rules(user, campaign_id, switches, recount="recount" in request.POST)
        return saved(request, request.path, "House rules saved. Every sheet in the party follows them.")
    member = member_of(user, campaign_id)
    rules = member.campaign.rules
    groups = {title: [(one, getattr(rules, one.key)) for one in switches] for title, switches in SWITCHES.items()}
    return render(request, "party/house_rules.html", {"member": member, "groups": groups})


@page
def settings(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    if request.method != "POST":
        return render(request, "party/settings.html", {"member": gm})
    campaign_setup.edit(gm.user, campaign_id, value_from(SettingsForm, request.POST, name=""))
    return saved(request, request.path, "Saved.")


@require_POST
def delete(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    if "sure" not in request.POST:
        raise Refused(Refusal("unconfirmed", "Tick the box to delete the campaign."))
    name = campaign_setup.delete(gm.user, campaign_id)
    return saved(request, reverse("party:campaigns"), f"Deleted “{name}”. Its characters are with their players.")
