"""The GM's titled pages of notes, and the handouts that players see of them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import current_user
from campaigns.access import gm_of, member_of
from campaigns.prose import StaleEdit
from common.forms import value_from
from common.pages import saved
from party import notes


@require_POST
def new(request: HttpRequest, campaign_id: str) -> HttpResponse:
    made = notes.write(current_user(request), campaign_id, value_from(notes.PageEdit, request.POST))
    return saved(request, reverse("party:note_page", args=[campaign_id, made.pk]))


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, campaign_id: str, page_id: str) -> HttpResponse:
    gm, typed = gm_of(current_user(request), campaign_id), None
    first_address = reverse("party:notes", args=[campaign_id])
    if request.method == "POST":
        if "delete" in request.POST:
            message = f"Deleted {notes.delete(gm.user, campaign_id, page_id)}."
            return saved(request, first_address, message)
        # A blank field is left out of a form's value, but here it empties the page.
        edit = value_from(notes.PageEdit, request.POST, text="" if "text" in request.POST else None)
        try:
            notes.write(gm.user, campaign_id, edit, page_id)
        except StaleEdit:
            typed = edit.text
        else:
            return saved(request, first_address if page_id == notes.FIRST else request.path)
    if page_id == notes.FIRST and typed is None:
        return redirect(first_address)
    first = notes.first_page(gm)
    note = first if page_id == notes.FIRST else get_object_or_404(notes.pages_for(gm), pk=page_id)
    context = {"member": gm, "note": note, "first": first, "typed": typed}
    return render(request, "party/note_page.html", context, status=200 if typed is None else 422)


@require_safe
def handouts(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(current_user(request), campaign_id)
    context = {"member": member, "handouts": [each for each in notes.readable_by(member) if each.revealed]}
    return render(request, "party/handouts.html", context)
