"""The import page: first a preview, which the user can adjust, then the save."""

from typing import Any, get_args

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import current_user
from common.forms import value_from
from common.pages import ToastButton, saved
from common.refused_forms import can_be_sent_back
from compendium import clashes
from compendium.forms.importing import ImportForm, Preview, Source
from compendium.importing import Incoming, Plan, plan_import, run_import
from compendium.kinds import GEAR, TALENT
from compendium.reading import Options
from compendium.reading.columns import UnclearColumns, field_of, fields_of
from compendium.reading.result import Holds
from compendium.reading.text import OTHER_ENCODINGS, decoded
from compendium.undoing import undo_import
from rules.values import Refused

# Django takes 1,000 fields in a form. Suggestions past these are accepted all together or not at all.
MOST_CHECKBOXES = 600


@require_http_methods(["GET", "HEAD", "POST"])
def import_list(request: HttpRequest) -> HttpResponse:
    if "source" in request.POST:
        sent = value_from(Preview, request.POST)
        source = Source.unsealed(sent.source)
        if "back" in request.POST:
            return _first_page(request, _form_with(source))
        is_adjusting = "again" in request.POST or "correct" in request.POST
        try:
            return (_preview if is_adjusting else _save)(request, source, sent)
        except Refused as refused:
            if not can_be_sent_back(request):
                raise
            # The preview has no address of its own for a browser to be sent back to.
            messages.error(request, str(refused))
            return _first_page(request, _form_with(source), status=422)
    if request.method != "POST":
        return _first_page(request, ImportForm())
    form = ImportForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            return _preview(request, form.source(), Preview())
        except Refused as refused:
            form.add_error(None, [refusal.message for refusal in refused.refusals])
    return _first_page(request, form, status=422)


def _form_with(source: Source) -> ImportForm:
    return ImportForm(initial={"text": source.data.decode() if source.is_pasted else ""})


def _first_page(request: HttpRequest, form: ImportForm, status: int = 200) -> HttpResponse:
    return render(request, "compendium/import.html", {"form": form}, status=status)


def _preview(request: HttpRequest, source: Source, sent: Preview) -> HttpResponse:
    """Show the import's preview. Rows that the user left out are still shown, so that they can be put back."""
    user, options, problem = current_user(request), sent.revised_options(), ""
    try:
        plan = plan_import(user, source.data, source.format, options.but(left_out=()))
    except Refused as refused:
        headings = refused.headings if isinstance(refused, UnclearColumns) else []
        if not headings:
            raise
        plan, problem = _columns_alone(source, options, headings), str(refused)
    incoming: list[Incoming[Any]] = [*plan.talents, *plan.gear]
    suggested = [
        (f"{at}:{each.entry.key}", each.entry, modifier)
        for each in plan.talents
        for at, modifier in enumerate(each.suggestions)
    ]
    context = {
        "plan": plan,
        "problem": problem,
        "reading": plan.reading,
        "source": source.sealed(),
        "options": options,
        "kinds_of_list": get_args(Holds),
        "fields": fields_of(plan.reading.holds),
        "encodings": OTHER_ENCODINGS,
        "correcting": sent.correct,
        "accepted": set(sent.accept),
        "accept_all": sent.accept_all,
        "suggested": suggested[:MOST_CHECKBOXES],
        "suggestion_count": len(suggested),
        "groups": {status: [each for each in incoming if each.status == status] for status in plan.counts},
        "campaigns": [member.campaign for member in user.memberships.filter(is_gm=True).select_related("campaign")],
    }
    return render(request, "compendium/preview.html", context, status=422 if problem else 200)


def _columns_alone(source: Source, options: Options, headings: list[str]) -> Plan:
    """Build a plan with only the headings and the encoding, so that the user can correct an unreadable table."""
    plan = Plan()
    if source.format != "xlsx" and not (encoding := decoded(source.data, options.encoding)[1]).startswith("utf"):
        plan.reading.encoding = encoding
    plan.reading.holds = holds = options.holds or "talents"
    plan.reading.columns = {heading: field_of(heading, holds, options.columns)[0] for heading in headings}
    return plan


def _save(request: HttpRequest, source: Source, sent: Preview) -> HttpResponse:
    user, ticked, options = current_user(request), set(sent.accept), sent.revised_options()
    plan = run_import(
        user, source.data, source.format, lambda key, at: sent.accept_all or f"{at}:{key}" in ticked, options
    )
    kind = TALENT if plan.talents or not plan.gear else GEAR
    note = clashes.note_for(user, kind, [each.entry.key for each in (plan.talents or plan.gear)])
    if names := plan.out_of_reach:
        more = f" and {len(names) - 1:,} more" if names[1:] else ""
        note += f" {names[0]}{more} cannot be taken yet, for want of a prerequisite."
    undo = ToastButton("Undo", reverse("compendium:undo_import", args=[plan.undo])) if plan.undo else None
    return saved(
        request,
        reverse("compendium:library", args=[kind.key]),
        f"Imported: {plan.summary}.{note}{plan.left_behind}",
        undo,
    )


@require_POST
def undo(request: HttpRequest, import_id: str) -> HttpResponse:
    return saved(request, reverse("compendium:library"), undo_import(current_user(request), import_id).message)
