"""The shared components, built into every template. They return strings, which is far quicker than an include."""

import json
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlencode

from django import template
from django.contrib.messages.storage.base import Message
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from common.pages import layout_of
from common.templatetags import drawings

register = template.Library()

# For a button that cannot be used now. One that became `disabled` would lose the keyboard's focus.
INERT = 'type="button" aria-disabled="true"'
for _drawing in (drawings.pips, drawings.boxes, drawings.meter, drawings.die, drawings.instinct_chart):
    register.simple_tag(_drawing)

# Images would load from other hosts, and headings would break the page's own order.
_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
_markdown.disable("image")
_markdown.add_render_rule("heading_open", lambda *_: '<p class="prose-heading">')
_markdown.add_render_rule("heading_close", lambda *_: "</p>")


@register.filter
def layout(request: HttpRequest | None) -> str:
    return f"ui/layouts/{layout_of(request) if request else 'page'}.html"


@register.filter
def toast_button(message: Message) -> Any:
    tags = message.extra_tags or ""
    return json.loads(tags) if tags.startswith("{") else None


@register.filter
def markdown(text: str) -> SafeString:
    return mark_safe(f'<div class="prose">{_markdown.render(text)}</div>')


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("img/icons.svg"), name)


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, url: str, label: str) -> SafeString:
    request = context.get("request")
    current = ' aria-current="true"' if request and request.path.startswith(url) else ""
    return format_html('<a href="{}"{}>{}</a>', url, mark_safe(current), label)


@register.filter
def way_back(request: HttpRequest | None) -> str:
    """The query that brings someone back to this page, such as an invitation, once they have signed in or up."""
    if not request or request.method != "GET" or request.path == "/":
        return ""
    place = request.GET.get("next") if request.path.startswith("/accounts/") else request.get_full_path()
    return f"?{urlencode({'next': place})}" if place else ""


@register.simple_tag(takes_context=True)
def tab(context: template.Context, url: str, label: str, badge: object = "") -> SafeString:
    current = ' aria-current="page"' if context["request"].path == url else ""
    count = format_html(' <span class="badge">{}</span>', badge) if badge else ""
    return format_html('<a href="{}"{}>{}{}</a>', url, mark_safe(current), label, count)


@register.simple_tag
def figure(label: str, value: object, parts: Iterable[tuple[str, object]], key: str = "") -> SafeString:
    """A number that opens to its parts: pairs, or named tuples such as a Figure's."""
    return format_html(
        '<details class="figure"{}><summary><span class="label">{}</span> <b data-figure="{}">{}</b></summary>'
        '<dl class="parts">{}</dl></details>',
        format_html(' id="{}"', key) if key else "",
        label,
        label,
        value,
        format_html_join("", "<dt>{}</dt><dd>{}</dd>", parts),
    )


@register.simple_tag
def stepper(name: str, value: object, label: str, low: int = 0, high: int = 999) -> SafeString:
    return format_html(
        '<span class="stepper"><button type="button" data-step="-1" aria-label="{label}: one less">−</button>'
        '<input type="number" inputmode="numeric" name="{name}" value="{value}" min="{low}" max="{high}" '
        'aria-label="{label}"><button type="button" data-step="1" aria-label="{label}: one more">+</button></span>',
        name=name,
        value="" if value is None else value,
        label=label,
        low=low,
        high=high,
    )


@register.simple_tag
@lru_cache(maxsize=1024)
def scale(name: str, value: int, numbers: tuple[int, ...], label: str) -> SafeString:
    """One tap picks one of a few numbers."""
    radios = format_html_join(
        "",
        '<label><input type="radio" name="{0}" value="{1}" aria-label="{2} {1}"{3}>{1}</label>',
        ((name, number, label, " checked" if number == value else "") for number in numbers),
    )
    return format_html('<span class="segmented" role="radiogroup" aria-label="{}">{}</span>', label, radios)


@register.simple_tag
def copy_link(url: str, label: str) -> SafeString:
    return format_html(
        '<span class="joined"><input readonly value="{}" aria-label="{}">'
        '<button type="button" data-copy>{} Copy</button></span>',
        url,
        label,
        icon("copy"),
    )
