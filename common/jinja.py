"""The Jinja environment, with the filters, globals and components that every template can use."""

import json
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from functools import cache, cached_property, lru_cache
from itertools import groupby
from secrets import token_urlsafe
from typing import Any
from urllib.parse import urlencode

import jinja2
from django.contrib.humanize.templatetags import humanize
from django.contrib.messages.storage.base import Message
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template import defaultfilters
from django.urls import reverse
from django.utils import timezone
from jinja2.filters import do_xmlattr, make_attrgetter
from jinja2.nodes import EvalContext
from markdown_it import MarkdownIt
from markupsafe import Markup

from common import drawings, drawn_forms, qr, reach
from common.bounds import bounds, longest, low_high
from common.pages import layout_of
from rules.values import LONGEST_LINE, LONGEST_PROSE

COMPONENTS_FOLDER = "ui/components/"
# Components that depend on their arguments alone, which are hashable. Each is drawn once for each set of them.
PURE_COMPONENTS = {
    "icon",
    "pips",
    "boxes",
    "meter",
    "die",
    "radar",
    "figure",
    "inert",
    "term",
    "sheet_moves",
    "sheet_sections",
    "options_link",
    "maximum",
    "skill_rows",
    "offer_tile",
    "weapon_tile",
    "counter_tile",
    "figure_row",
    "buy_words",
    "buy_buttons",
}


class _Visit:
    """The request that a page is being drawn for."""

    def __init__(self, request: HttpRequest | None) -> None:
        self.request = request

    @cached_property
    def token(self) -> str:
        return get_token(self.request) if self.request else ""

    @cached_property
    def form_key(self) -> str:
        """A random key by which a form that is sent twice is recognised.

        One serves all of a page's forms, since a repeat must also have the same address and fields.
        """
        return token_urlsafe(16)


_visit: ContextVar[_Visit] = ContextVar("visit")


class Template(jinja2.Template):
    """A template that keeps its request in a context variable while it is drawn.

    An imported macro cannot see its caller's variables, and gets the request from there.
    """

    def render(self, *args: Any, **kwargs: Any) -> str:
        context = dict(*args, **kwargs)
        # A form's field is drawn in the middle of its page, with no request of its own.
        visit = _Visit(context["request"]) if "request" in context else _visit.get(_Visit(None))
        outer = _visit.set(visit)
        try:
            return super().render(context)
        finally:
            _visit.reset(outer)


class Components:
    """`ui` in a template: every macro in templates/ui/components/, with no import."""

    def __init__(self, environment: jinja2.Environment) -> None:
        self._environment = environment
        self._files = environment.list_templates(filter_func=lambda file: file.startswith(COMPONENTS_FOLDER))

    def __getattr__(self, name: str) -> Callable[..., str]:
        for file in self._files:
            if macro := getattr(self._environment.get_template(file).module, name, None):
                break
        else:
            raise AttributeError(name)
        if not self._environment.auto_reload:
            setattr(self, name, lru_cache(2048, typed=True)(macro) if name in PURE_COMPONENTS else macro)
        return macro  # type: ignore[no-any-return]


class Environment(jinja2.Environment):
    template_class = Template

    def __init__(self, **options: Any) -> None:
        options |= {"undefined": jinja2.StrictUndefined, "keep_trailing_newline": True}
        super().__init__(**options)
        self.filters.update(FILTERS)
        self.globals.update(GLOBALS, ui=Components(self))

    def make_globals(self, d: Any) -> dict[str, Any]:
        """Merge a template's globals into a plain dict. Jinja's ChainMap is slow to walk at every page and import."""
        return {**self.globals, **(d or {})}


def current_request() -> HttpRequest | None:
    """Return the request that the page is being drawn for.

    It is None only on the page for an error that came before the request could be read.
    """
    return _visit.get().request


def csrf_value() -> str:
    return _visit.get().token


def form_key() -> str:
    return _visit.get().form_key


@jinja2.pass_eval_context
def attributes(context: EvalContext, named: Mapping[str, object]) -> str:
    """A macro's keyword arguments as HTML attributes. `data_x=true` is a bare one, and false or none is left out."""
    given = {name.replace("_", "-"): value for name, value in named.items() if value is not False and value is not None}
    return do_xmlattr(context, {name: "" if value is True else str(value) for name, value in given.items()})


@lru_cache(maxsize=16_384)
def url(name: str, *arguments: str | int) -> str:
    return reverse(name, args=arguments)


@cache
def static(path: str) -> str:
    return staticfiles_storage.url(path)


def querystring(**changes: str | int | None) -> str:
    """This page's query with these fields set or, given None, left out."""
    request = current_request()
    assert request is not None
    fields = {**dict(request.GET.lists()), **changes}
    query = urlencode({name: value for name, value in fields.items() if value is not None}, doseq=True)
    return f"?{query}" if query or request.GET else ""


def way_back(request: HttpRequest | None) -> str:
    """The query that brings someone back to this page, such as an invitation, once they have signed in or up."""
    if not request or request.method != "GET" or request.path == "/":
        return ""
    place = request.GET.get("next") if request.path.startswith("/accounts/") else request.get_full_path()
    return f"?{urlencode({'next': place})}" if place else ""


def toast_button(message: Message) -> Any:
    tags = message.extra_tags or ""
    return json.loads(tags) if tags.startswith("{") else None


# Images would load from other hosts, and headings would break the page's own order.
_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
_markdown.disable("image")
_markdown.add_render_rule("heading_open", lambda *_: '<p class="prose-heading">')
_markdown.add_render_rule("heading_close", lambda *_: "</p>")


def markdown(text: str) -> Markup:
    return Markup(_markdown.render(text))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def date(moment: Any, pattern: str) -> str:
    """A date, or a time in the reader's zone, in the pattern of Django's own filter."""
    return defaultfilters.date(timezone.template_localtime(moment), pattern)  # type: ignore[attr-defined]


@jinja2.pass_environment
def runs(environment: jinja2.Environment, rows: Iterable[Any], attribute: str) -> list[tuple[Any, list[Any]]]:
    """Group consecutive rows that have the same value of an attribute. Jinja's `groupby` would sort them first."""
    return [(shared, list(run)) for shared, run in groupby(rows, make_attrgetter(environment, attribute))]


FILTERS: dict[str, Callable[..., Any]] = {
    "apnumber": humanize.apnumber,
    "attributes": attributes,
    "capfirst": defaultfilters.capfirst,
    "date": date,
    "floatformat": defaultfilters.floatformat,
    "intcomma": humanize.intcomma,
    "linebreaksbr": defaultfilters.linebreaksbr,
    "markdown": markdown,
    "naturaltime": humanize.naturaltime,
    "pluralize": defaultfilters.pluralize,
    "qr_code": qr.as_svg,
    "radar_shape": drawings.radar_shape,
    "runs": runs,
    "share_of": drawings.share_of,
    "signed": signed,
    "slugify": defaultfilters.slugify,
    "spots": drawings.spots,
    "timesince": defaultfilters.timesince_filter,
    "toast_button": toast_button,
    "truncatechars": defaultfilters.truncatechars,
    "tuple": tuple,
    "way_back": way_back,
}
GLOBALS: dict[str, Any] = {
    "LONGEST_LINE": LONGEST_LINE,
    "LONGEST_PROSE": LONGEST_PROSE,
    "bounds": bounds,
    "csrf_value": csrf_value,
    "current_request": current_request,
    "form_key": form_key,
    "forms": drawn_forms,
    "layout_of": layout_of,
    "longest": longest,
    "low_high": low_high,
    "now": timezone.now,
    "querystring": querystring,
    "reachable_link": reach.link_for_others,
    "static": static,
    "url": url,
}
