"""The odds calculator's page."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.forms import posted_fields, read
from dice.charts import distribution_chart
from rules.emberwatch.dice.contests import Opposition
from rules.emberwatch.dice.odds import odds
from rules.emberwatch.dice.pools import DIFFICULTIES, MAX_DICE, MAX_SERIES, Keep, Pool, PoolSize
from rules.values import Refusal

FIRST_SHOWN = {"dice": 6, "keep": 3, "difficulty": DIFFICULTIES["Standard"]}


class Question(Opposition):
    dice: PoolSize
    keep: Keep | None = None
    savage: bool = False


@login_not_required
@require_safe
def odds_page(request: HttpRequest) -> HttpResponse:
    typed = posted_fields(Question, request.GET) if "dice" in request.GET else FIRST_SHOWN
    question = read(Question, typed)
    context = {"typed": typed, "most_dice": MAX_DICE, "most_rolls": MAX_SERIES}
    if isinstance(question, Refusal):
        unanswered = {"refusal": question, "pools": [], "opposed": None}
        return render(request, "dice/odds.html", context | unanswered, status=422)
    return render(request, "dice/odds.html", context | _answer(question) | {"refusal": None})


def _answer(question: Question) -> dict[str, Any]:
    first = Pool(dice=question.dice, keep=question.keep, savage=question.savage)
    pools = [first, question.opponent] if question.opponent else [first]
    distributions = [odds(pool) for pool in pools]
    at_difficulty = Opposition(difficulty=question.difficulty, best_of=question.best_of)
    totals = range(min(each.lowest for each in distributions), max(each.highest for each in distributions) + 1)
    return {
        "pools": [(pool, odds(pool), at_difficulty.stakes(pool)) for pool in pools],
        "opposed": question.stakes(first) if question.opponent else None,
        "chart": distribution_chart(distributions, question.difficulty),
        "rows": [(total, [(each.exactly(total), each.at_least(total)) for each in distributions]) for total in totals],
    }
