"""The page of one prepared encounter."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import current_user
from campaigns.access import gm_of
from campaigns.models import Member
from common.forms import pressed, value_from
from common.pages import previous_page, saved
from compendium.books import book_for
from encounters import preparing, saved_blocks
from encounters.forecasting import matchup_of
from encounters.loading import LoadedFight
from encounters.views.forecasts import laying_out, picked
from rules.emberwatch.combat.prepared import Plan
from rules.emberwatch.combat.squads import Squad
from rules.emberwatch.forecast.suggestions import Direction, adjust
from rules.emberwatch.wealth.loot import Treasure, WantedGear
from rules.values import Line, Name, Prose, Value, Whole, refuse


class Heading(Value):
    name: Name
    notes: Prose = ""


class Edit(Value):
    """An edit posted from a prepared encounter's page. The numbers are indexes into its enemies and its loot."""

    more: Whole | None = None
    fewer: Whole | None = None
    drop_loot: Whole | None = None
    step: Direction | None = None
    block: Line = ""
    asset: Line = ""
    gear: str = ""


def _edit(gm: Member, shown: Plan, form: QueryDict) -> Callable[[Plan], Plan]:
    """Return a function that applies the posted edit to a plan. Slow work is done here, before the lock is taken."""
    edit = value_from(Edit, form)
    if edit.step:
        enemies = adjust(matchup_of(LoadedFight(gm)), shown.enemies, edit.step)
        return lambda plan: plan.but(enemies=enemies)
    if edit.block or "creature" in form:
        squad = Squad(block=saved_blocks.block_at(gm, edit.block).block) if edit.block else picked(form)
        return lambda plan: plan.joined_by(squad)
    if (place := edit.fewer if edit.more is None else edit.more) is not None:
        return lambda plan: plan.recounted(place, -1 if edit.more is None else 1)
    if edit.drop_loot is not None:
        return lambda plan: plan.but(loot=tuple(each for at, each in enumerate(plan.loot) if at != edit.drop_loot))
    if "asset" in form:
        found = [Treasure(name=edit.asset)] if edit.asset else []
        if edit.gear:
            found.append(value_from(WantedGear, form).found_in(book_for(gm.user.pk, gm.campaign)))
        if not found:
            refuse("missing", "Name an Asset or a piece of gear.")
        return lambda plan: plan.but(loot=(*plan.loot, *found))
    heading = value_from(Heading, form)
    return lambda plan: plan.but(**dict(heading))


def _address(campaign_id: str, prepared_id: str) -> str:
    return reverse("encounters:prepared", args=[campaign_id, prepared_id])


@require_POST
def new(request: HttpRequest, campaign_id: str) -> HttpResponse:
    made = preparing.create(current_user(request), campaign_id, Plan(name="A new encounter"))
    return saved(request, _address(campaign_id, made.pk))


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, campaign_id: str, prepared_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    plan = preparing.prepared_at(gm, prepared_id).plan
    if request.method != "POST":
        matchup, context = laying_out(request, LoadedFight(gm))
        context |= {"plan": plan, "prepared_id": prepared_id, "blocks": saved_blocks.blocks_of(gm)}
        context |= {"forecast": None, "together": None}
        if matchup.sheets and plan.enemies:
            context["forecast"] = (matchup.from_here if context["is_on"] else matchup.forecast)(plan.enemies)
            if context["standing"] and not context["is_on"]:
                context["together"] = matchup.from_here(plan.enemies)
        context["gear"] = book_for(gm.user.pk, gm.campaign).items.values()
        return render(request, "encounters/prepared.html", context)
    if "start" in request.POST:
        message = preparing.start(
            gm.user, campaign_id, prepared_id, instead=pressed(request.POST, "start") == "instead"
        )
        return saved(request, gm.campaign.get_absolute_url(), message)
    if "duplicate" in request.POST:
        return saved(request, _address(campaign_id, preparing.duplicate(gm, prepared_id).pk), "This is the copy.")
    if "delete" in request.POST:
        message = f"Deleted {preparing.delete(gm.user, campaign_id, prepared_id).name}."
        return saved(request, reverse("encounters:prep", args=[campaign_id]), message)
    preparing.change(gm.user, campaign_id, prepared_id, _edit(gm, plan, request.POST))
    return saved(request, previous_page(request) or request.path)
