"""The import page: first a preview, then the save."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.access import current_user
from common.pages import saved
from compendium.forms.importing import ImportForm, Source
from compendium.importing import Incoming, plan_import, run_import
from compendium.kinds import GEAR, TALENT
from rules.values import Refused

# Django takes 1,000 fields in a form. Suggestions past these are accepted all together or not at all.
MOST_CHECKBOXES = 900


@require_http_methods(["GET", "HEAD", "POST"])
def import_list(request: HttpRequest) -> HttpResponse:
    if "source" in request.POST:
        return _save(request)
    if request.method != "POST":
        return render(request, "compendium/import.html", {"form": ImportForm()})
    form = ImportForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            source = form.source()
            return render(request, "compendium/preview.html", _preview(request, source))
        except Refused as refused:
            form.add_error(None, [refusal.message for refusal in refused.refusals])
    return render(request, "compendium/import.html", {"form": form}, status=422)


def _preview(request: HttpRequest, source: Source) -> dict[str, Any]:
    plan = plan_import(current_user(request), source.data, source.format)
    suggested = [
        (f"{at}:{each.entry.key}", each.entry, modifier)
        for each in plan.talents
        for at, modifier in enumerate(each.suggestions)
    ]
    incoming: list[Incoming[Any]] = [*plan.talents, *plan.gear]
    return {
        "plan": plan,
        "source": source.sealed(),
        "suggested": suggested[:MOST_CHECKBOXES],
        "suggestion_count": len(suggested),
        "groups": {status: [each for each in incoming if each.status == status] for status in plan.counts},
        # Text can be mended here and read again. A file is mended where it was made.
        "form": ImportForm(initial={"text": request.POST.get("text", "")}) if not request.FILES else None,
    }


def _save(request: HttpRequest) -> HttpResponse:
    ticked, everything = set(request.POST.getlist("accept")), "accept_all" in request.POST
    source = Source.unsealed(request.POST["source"])
    plan = run_import(
        current_user(request), source.data, source.format, accepts=lambda key, at: everything or f"{at}:{key}" in ticked
    )
    summary = "Imported: {new:,} new, {changed:,} changed, {same:,} the same.".format(**plan.counts)
    return saved(request, reverse("compendium:library", args=[(TALENT if plan.talents else GEAR).key]), summary)
