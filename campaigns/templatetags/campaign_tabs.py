"""The tabs of a campaign's pages."""

from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.models import Member
from common.templatetags.ui import icon

register = template.Library()

# The URL's name, the label, and whether it is for the GM alone.
TABS = (
    ("party:screen", "Party", False),
    ("encounters:tracker", "Encounter", False),
    ("party:rolls", "Rolls", False),
    ("party:sessions", "Sessions", False),
    ("party:coverage", "Who is best", False),
    ("party:stash", "Stash", False),
    ("party:hook", "Hook", False),
    ("party:notes", "Notes", True),
    ("encounters:reference", "Reference", False),
    ("party:members", "Players", False),
    ("party:house_rules", "House rules", False),
    ("party:library", "Library", False),
    ("party:settings", "Settings", True),
)


@register.simple_tag
def campaign_tabs(member: Member, path: str) -> SafeString:
    return _tabs(member.campaign_id, member.is_gm, path)


@lru_cache(maxsize=1024)
def _tabs(campaign_id: str, is_gm: bool, path: str) -> SafeString:
    labels = {reverse(name, args=[campaign_id]): label for name, label, gm_only in TABS if is_gm or not gm_only}
    current = max((url for url in labels if path.startswith(url)), key=len, default="")
    mark = SafeString(' aria-current="page"')
    links = ((url, mark if url == current else "", label) for url, label in labels.items())
    # A narrow screen shows only a few of the tabs at once, so a menu lists them all.
    return format_html(
        '<div class="tab-row"><nav class="tabs" aria-label="Campaign">{0}</nav><details class="menu">'
        '<summary class="button small" aria-label="All the campaign’s pages">All {1}</summary><div>{0}</div>'
        "</details></div>",
        format_html_join("", '<a href="{}"{}>{}</a>', links),
        icon("down"),
    )
