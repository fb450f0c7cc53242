"""Laying out a fight: the Prep tab, and the drawers that add enemies and call for initiative."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.access import current_user
from campaigns.access import gm_of
from common.pages import saved
from encounters import ready_made
from encounters.loading import LoadedFight
from encounters.panel import FightPanel, in_words
from encounters.views.forecasts import of_the_fight, own_blocks
from rules.emberwatch.definitions import CORE_SKILLS, INSTINCTS
from rules.emberwatch.dice.roll_plans import INITIATIVE_PAIRINGS
from rules.words import joined


@require_safe
def lay_out(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    loaded = LoadedFight(gm)
    context = of_the_fight(request, loaded) | own_blocks(loaded) | {"prepared": gm.campaign.prepared.all()}
    return render(request, "encounters/prep.html", context)


@require_POST
def add_ready_made(request: HttpRequest, campaign_id: str) -> HttpResponse:
    names = [seat.character.name for seat in ready_made.add_party(current_user(request), campaign_id)]
    return saved(request, reverse("encounters:prep", args=[campaign_id]), f"Added {joined(names)}.")


@require_safe
def add_enemies(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    return render(request, "encounters/add_enemies.html", {"member": gm} | own_blocks(LoadedFight(gm)))


@require_safe
def initiative(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    presets = [(key, pairing.name, in_words(pairing)) for key, pairing in INITIATIVE_PAIRINGS.items()]
    choices = {"presets": presets, "skills": CORE_SKILLS.values(), "instincts": INSTINCTS.values()}
    context = {"member": gm, "fight": FightPanel.of(LoadedFight(gm))} | choices
    return render(request, "encounters/initiative.html", context)
