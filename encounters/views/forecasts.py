"""The forecast's drawer, Suggest a fight, and the bestiary."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from accounts.access import current_user
from campaigns.access import gm_of
from common.forms import Typed, pressed, value_from
from common.pages import previous_page, saved
from encounters import cards, preparing, saved_blocks
from encounters.forecasting import check_size, matchup_of
from encounters.loading import LoadedFight
from encounters.panel import FightPanel
from rules.emberwatch.combat.bestiary import BESTIARY, ROLES, THEMES, BeastKey, RoleKey, search
from rules.emberwatch.combat.enemies import SHOWN
from rules.emberwatch.combat.prepared import Plan
from rules.emberwatch.combat.squads import Level, Squad
from rules.emberwatch.forecast.fighters import Tactics
from rules.emberwatch.forecast.forecasts import First, Matchup
from rules.emberwatch.forecast.suggestions import Direction, Wanted, adjust, party_level, suggest
from rules.values import Line, Value


class Viewing(Value):
    """The query parameters of a page that shows a forecast or a list of creatures."""

    tactics: Tactics = "table"
    first: First = "rolled"
    level: Level | None = None
    q: Line = ""
    role: RoleKey | None = None
    step: Direction | None = None


class Pick(Value):
    creature: BeastKey
    level: Level


class Group(Value):
    """A suggested group of enemies, carried in `squad` fields as "creature:level:count". It is never stored."""

    squad: tuple[Typed, ...] = ()


def picked(form: QueryDict) -> Squad:
    pick = value_from(Pick, form)
    return BESTIARY[pick.creature].squad(pick.level)


def laying_out(request: HttpRequest, loaded: LoadedFight) -> tuple[Matchup, dict[str, Any]]:
    """Return the Matchup for forecasts, and the context shared by the pages that set up a fight."""
    viewing = value_from(Viewing, request.GET)
    matchup = matchup_of(loaded, viewing.tactics, viewing.first)
    return matchup, {
        "member": loaded.member,
        "viewing": viewing,
        "has_party": bool(loaded.seats),
        "is_on": loaded.encounter.stage != "setup",
        "standing": sum(each.up and not each.summoner for each in loaded.encounter.enemies),
        "level": viewing.level or party_level(matchup),
        "beasts": search(viewing.q, viewing.role),
        "roles": ROLES,
        "themes": THEMES,
    }


def of_the_fight(request: HttpRequest, loaded: LoadedFight) -> dict[str, Any]:
    matchup, context = laying_out(request, loaded)
    return context | {"forecast": matchup.from_here() if loaded.seats and context["standing"] else None}


def own_blocks(loaded: LoadedFight) -> dict[str, Any]:
    """Build the context for the list of the GM's own stat blocks."""
    return {"blocks": saved_blocks.blocks_of(loaded.member), "fight": FightPanel.of(loaded), "shown": SHOWN}


@require_safe
def from_here(request: HttpRequest, campaign_id: str) -> HttpResponse:
    loaded = LoadedFight(gm_of(current_user(request), campaign_id))
    return render(request, "encounters/forecast.html", of_the_fight(request, loaded))


def _group_in(fields: QueryDict) -> tuple[Squad, ...]:
    squads = []
    for text in value_from(Group, fields).squad:
        creature, _, rest = text.partition(":")
        level, _, count = rest.partition(":")
        pick = Pick.model_validate({"creature": creature, "level": level})
        squads.append(Squad.model_validate(dict(BESTIARY[pick.creature].squad(pick.level)) | {"count": count}))
    check_size(squads)
    return tuple(squads)


@require_http_methods(["GET", "HEAD", "POST"])
def suggestion(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    if request.method == "POST":
        group = _group_in(request.POST)
        if "start" in request.POST or not group:
            message = preparing.bring_in(
                gm.user, campaign_id, group, instead=pressed(request.POST, "start") == "instead"
            )
            return saved(request, gm.campaign.get_absolute_url(), message)
        kept = preparing.create(gm.user, campaign_id, Plan(name=f"{group[0].block.name} and company", enemies=group))
        return saved(request, reverse("encounters:prepared", args=[campaign_id, kept.pk]), f"Kept {kept}.")
    matchup, context = laying_out(request, LoadedFight(gm))
    wanted, group, step = value_from(Wanted, request.GET), _group_in(request.GET), context["viewing"].step
    missed = False
    if matchup.sheets and not group:
        group, found = suggest(matchup, wanted)
        missed = found.danger != wanted.danger
    elif matchup.sheets and step:
        group = adjust(matchup, group, step)
    context |= {"wanted": wanted, "group": group, "missed": missed}
    context["forecast"] = matchup.forecast(group) if matchup.sheets else None
    context["together"] = matchup.from_here(group) if matchup.sheets and context["standing"] else None
    return render(request, "encounters/suggestion.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def creatures(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    if request.method == "POST":
        message = preparing.bring_in(gm.user, campaign_id, [picked(request.POST)])
        return saved(request, previous_page(request) or request.path, message)
    loaded = LoadedFight(gm)
    return render(request, "encounters/creatures.html", laying_out(request, loaded)[1] | own_blocks(loaded))


@require_safe
def print_cards(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return cards.cards_file(gm_of(current_user(request), campaign_id), value_from(cards.WantedCards, request.GET))


@require_safe
def export_pack(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return cards.pack_file(gm_of(current_user(request), campaign_id))
