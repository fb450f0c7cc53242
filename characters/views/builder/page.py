"""The builder's view. It serves every step: it applies a change, and shows the step beside the summary."""

from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import current_user
from characters import building, drafts
from characters.access import Seat, seat_at
from characters.views.builder import concept
from characters.views.builder.changes import StepForm, change_from
from characters.views.builder.dice_lesson import fresh_faces
from characters.views.builder.options import OPTIONS, Draft
from characters.views.builder.spells import spell_rows
from characters.views.builder.steps import STEPS, anchor_for, neighbours, progress, step_for
from common.forms import value_from
from common.pages import layout_of, saved
from rules.emberwatch.creation.advice import advice
from rules.emberwatch.creation.build import Build
from rules.emberwatch.creation.checks import instinct_points_left, spread_left
from rules.emberwatch.creation.drafting import free_components_left, revised
from rules.emberwatch.creation.reasons import reasons
from rules.emberwatch.definitions import CORE_SKILLS, CREATION, GROWTH
from rules.emberwatch.growth.levels import level_at
from rules.emberwatch.sheet import Sheet
from rules.words import joined


@require_safe
def resume(request: HttpRequest, character_id: str) -> HttpResponse:
    """Opens the first step that has something left to do."""
    seat = seat_at(current_user(request), character_id)
    if not seat.character.is_draft:
        return redirect(seat.character)
    problems = drafts.reviewed(drafts.build_of(seat.character), seat).problems if seat.is_owner else ()
    return redirect("characters:build_step", character_id, step_for(problems[0]) if problems else "review")


@require_http_methods(["GET", "HEAD", "POST"])
def step(request: HttpRequest, character_id: str, slug: str) -> HttpResponse:
    if slug not in STEPS:
        raise Http404
    clashes: dict[str, str] = {}
    if request.method == "POST":
        seat, clashes = _change(request, character_id, slug)
        if "next" in request.POST and not clashes and (following := neighbours(slug)[1]):
            return redirect("characters:build_step", character_id, following.slug)
        if layout_of(request) == "page" and not clashes:
            return redirect(request.get_full_path())
    else:
        seat = seat_at(current_user(request), character_id)
    if not seat.character.is_draft:
        return redirect(seat.character)
    if not seat.is_owner:
        slug = "review"
    if request.GET.get("dice") == "roll":
        # The faces go in the address, or each save on the page would roll them again.
        return redirect(f"{request.path}?dice={fresh_faces()}#dice")
    context = _context(request, seat, slug)
    if slug in ("concept", "review"):
        context["answers"] = concept.answers(seat, clashes)
    if slug in ("magic", "review"):
        context["spells"] = spell_rows(context["build"], context["sheet"])
    if slug == "review":
        context |= _appraisal(seat, context["build"], context["sheet"])
    return render(request, f"characters/builder/{slug}.html", context, status=422 if clashes else 200)


@require_POST
def finish(request: HttpRequest, character_id: str) -> HttpResponse:
    seat = building.finish(current_user(request), character_id)
    asked = f" The GM has been asked for {joined(one.label for one in seat.waiting)}." if seat.waiting else ""
    return saved(request, seat.character.get_absolute_url(), f"{seat.character.name} is ready to play.{asked}")


def _change(request: HttpRequest, character_id: str, slug: str) -> tuple[Seat, dict[str, str]]:
    form, is_filling = value_from(StepForm, request.POST), "fill" in request.POST

    def edit(build: Build, seat: Seat) -> Build:
        build = revised(build, change_from(form, build, seat.book))
        return building.filled(build, seat, slug) if is_filling else build

    if form.do != "concept":
        save = drafts.edit_draft_unlocked if is_filling else drafts.edit_draft
        return save(current_user(request), character_id, edit), {}
    with transaction.atomic():
        seat = drafts.edit_draft(current_user(request), character_id, edit)
        return seat, concept.save_answers(seat, value_from(concept.ConceptForm, request.POST))


def _appraisal(seat: Seat, build: Build, sheet: Sheet) -> dict[str, Any]:
    return {
        "advice": advice(build, sheet),
        "reasons": reasons(build, sheet),
        "outlook": building.outlook_of(seat, sheet),
        "xp_needs_approval": drafts.xp_needs_approval(seat),
        "level_with_xp": level_at(build.earned_xp, seat.book.rules.further_level_xp),
    }


def _context(request: HttpRequest, seat: Seat, slug: str) -> dict[str, Any]:
    build = drafts.build_of(seat.character)
    verdict = drafts.reviewed(build, seat)
    sheet = Sheet(verdict.character, seat.book.rules)
    base = reverse("characters:build", args=[seat.id])
    previous, following = neighbours(slug)
    slots = spread_left(build)
    return {
        "seat": seat,
        "build": build,
        "sheet": sheet,
        "base": base,
        "step": STEPS[slug],
        "previous": previous,
        "following": following,
        "tabs": progress(build, verdict.problems),
        "problems": [(one.message, step_for(one), anchor_for(one)) for one in verdict.problems],
        "warnings": [(one.message, step_for(one), anchor_for(one)) for one in verdict.warnings],
        "creation": CREATION,
        "growth": GROWTH,
        "xp_left": build.xp_left,
        "points_left": instinct_points_left(build),
        "slots": slots,
        "slots_left": sum(max(0, left) for group in slots.values() for left in group.values()),
        "picks_left": CREATION.keep_picks - len(build.keep_picks),
        "talents_left": CREATION.talents - len(build.talents),
        "components_left": free_components_left(build),
        "keeps": [
            (skill.name, build.keep(key)) for key, skill in CORE_SKILLS.items() if build.keep(key) > GROWTH.base_keep
        ],
        **OPTIONS[slug](Draft(build, seat.book, sheet, request.GET)),
    }
