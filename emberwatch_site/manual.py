"""The manual in docs/, served as the site's Help."""

import re
from functools import cache
from itertools import pairwise

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markupsafe import Markup

DOCS = settings.ASSETS_DIR / "docs"
_LINK_TO_A_PAGE = re.compile(r"\]\(([\w-]+)\.md")
_LINK_TO_THE_SOURCE = re.compile(r"\[([^]]+)\]\(\.\./[^)]+\)")


@login_not_required
@require_safe
def page(request: HttpRequest, name: str = "index") -> HttpResponse:
    if not (DOCS / f"{name}.md").is_file():
        raise Http404
    title, html = _rendered(name)
    return render(request, "help.html", {"title": title, "html": html, "is_index": name == "index"})


@login_not_required
@require_safe
def picture(request: HttpRequest, name: str) -> FileResponse:
    if not (path := DOCS / f"{name}.png").is_file():
        raise Http404
    return FileResponse(path.open("rb"))


@cache
def _rendered(name: str) -> tuple[str, Markup]:
    """A page's title and HTML, with its links pointing into Help."""
    text = (DOCS / f"{name}.md").read_text(encoding="utf-8")
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(_LINK_TO_A_PAGE.sub(r"](\1", _LINK_TO_THE_SOURCE.sub(r"\1", text)))
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", slugify(following.content))
        elif token.type == "table_open":
            token.attrSet("tabindex", "0")  # A wide one scrolls, also by keyboard.
    return tokens[1].content, Markup(markdown.renderer.render(tokens, markdown.options, {}))
