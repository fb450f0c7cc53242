"""The builder's steps, in the book's order, and which step fixes each problem."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.emberwatch.creation.build import Build
from rules.emberwatch.creation.checks import Problem
from rules.emberwatch.creation.drafting import free_components_left


class Step(NamedTuple):
    slug: str
    # The step's number in the book. Step 4 takes three pages, and the review has no number.
    number: int | None
    label: str
    heading: str


STEPS = {
    step.slug: step
    for step in (
        Step("concept", 1, "Concept", "Who are they?"),
        Step("species", 2, "Species", "Which animal?"),
        Step("instincts", 3, "Instincts", "What moves them?"),
        Step("skills", 4, "Skills", "What do they do well?"),
        Step("keep", 4, "Keep", "Where are they surest?"),
        Step("xp", 4, "Spend XP", "Spend your XP"),
        Step("talents", 5, "Talents", "What sets them apart?"),
        Step("magic", 6, "Magic", "What can they cast?"),
        Step("gear", 7, "Gear", "What do they carry?"),
        Step("review", None, "Review", "Ready for the road?"),
    )
}

_PURCHASE_CODES = {"xp_overspent", "rank_cap", "keep_above_rank", "keep_cap", "unknown_effect"}
_ANCHORS = {"name_missing": "name", "species_missing": "species", "size_missing": "size", "focus_missing": "weapons"}


def step_for(problem: Problem) -> str:
    return "xp" if problem.code in _PURCHASE_CODES else problem.place


def anchor_for(problem: Problem) -> str:
    return _ANCHORS.get(problem.code, "step")


def progress(build: Build, problems: Sequence[Problem]) -> list[tuple[Step, str]]:
    """List each step with its status, "open" or "done".

    A step that may be left empty is open until it is begun.
    """
    untouched = {
        "talents": not build.talents,
        "magic": free_components_left(build),
        "gear": not build.gear,
        "review": problems,
    }
    unfinished = {*map(step_for, problems), *(slug for slug, is_open in untouched.items() if is_open)}
    return [(step, "open" if slug in unfinished else "done") for slug, step in STEPS.items()]


def neighbours(slug: str) -> tuple[Step | None, Step | None]:
    steps = [None, *STEPS.values(), None]
    at = steps.index(STEPS[slug])
    return steps[at - 1], steps[at + 1]
