"""The Grow tab. Its sections share one address, so that the tab stays the current one."""

from django.http import HttpRequest, HttpResponse

from sheets.views.growth import flow, instincts, overrides, plan

SECTIONS = {"instincts": instincts.section, "plan": plan.section, "gm": overrides.section}


def grow(request: HttpRequest, character_id: str) -> HttpResponse:
    return SECTIONS.get(request.GET.get("show", ""), flow.next_step)(request, character_id)
