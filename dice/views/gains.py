"""The drawer that compares buying a rank with buying a Keep."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import current_user
from characters.access import seat_at
from common.forms import posted_fields, read
from dice.gains import GainsQuestion, sheet_so_far
from rules.emberwatch.character import KEEP_TARGETS
from rules.emberwatch.definitions import CORE_SKILLS, INSTINCTS
from rules.emberwatch.dice.odds import difficulty_chances
from rules.emberwatch.growth.gains import difficulty_name, rank_against_keep, strongest_instinct
from rules.emberwatch.sheet import Sheet
from rules.values import Refusal, granted


@require_safe
def rank_or_keep(request: HttpRequest, character_id: str) -> HttpResponse:
    seat = seat_at(current_user(request), character_id)
    sheet = sheet_so_far(seat)
    first = {"target": next(iter(CORE_SKILLS)), "instinct": strongest_instinct(sheet.character)}
    question = granted(read(GainsQuestion, first | posted_fields(GainsQuestion, request.GET)))
    context = {
        "seat": seat,
        "sheet": sheet,
        "question": question,
        "targets": {key: KEEP_TARGETS[key] for key in (*CORE_SKILLS, *sheet.effect_keeps, question.target)},
        "instincts": [
            (INSTINCTS[key], sheet.character.instincts[key]) for key in INSTINCTS if question.target in CORE_SKILLS
        ],
    }
    return render(request, "dice/gains.html", context | _comparison(sheet, question))


def _comparison(sheet: Sheet, question: GainsQuestion) -> dict[str, Any]:
    """Build the context that compares the next rank with the next Keep, by the chance that each XP buys."""
    both = rank_against_keep(sheet, question.target, instinct=question.instinct or "", difficulty=question.difficulty)
    pools = [gain.before for gain in both.gains[:1]] + [gain.after for gain in both.gains]
    return {
        "both": both,
        "at": difficulty_name(question.difficulty),
        "options": [(gain, both.per_xp(gain)) for gain in both.gains],
        "is_a_choice": sum(not gain.locked for gain in both.gains) > 1,
        "refusals": [each for each in (both.rank, both.keep) if isinstance(each, Refusal)],
        "rows": list(zip(*map(difficulty_chances, pools), strict=True)),
    }
