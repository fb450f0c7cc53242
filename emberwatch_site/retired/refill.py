"""Puts what was posted back into a page's form, for a refusal with JavaScript off.

Patterns are enough here: the HTML is our own, and users' text in it is escaped.
"""

import re
from html import escape, unescape
from urllib.parse import urlsplit

from django.http import QueryDict

_FORM = re.compile(r"(<form\b[^>]*>)(.*?</form>)", re.S)
_INPUT = re.compile(r"<input\b[^>]*>")
_TEXTAREA = re.compile(r"(<textarea\b[^>]*>).*?</textarea>", re.S)
_SELECT = re.compile(r"(<select\b[^>]*>)(.*?</select>)", re.S)
_OPTION = re.compile(r"<option\b[^>]*>")
_ATTRIBUTE = re.compile(r'\s([\w-]+)(?:="([^"]*)")?')


def refill(html: str, address: str, posted_to: str, posted: QueryDict) -> str:
    """Return the page `html` with the posted values filled into the form that sent them.

    The page belongs at `address` but will be shown at `posted_to`, so each form is given an explicit `action`.
    """

    def form(match: re.Match[str]) -> str:
        tag, body = match.groups()
        action = _attributes(tag).get("action") or address
        if urlsplit(action).path == posted_to and _was_sent(body, posted):
            body = _fill(body, posted)
        return _with(tag, "action", action) + body

    return _FORM.sub(form, html)


def _was_sent(body: str, posted: QueryDict) -> bool:
    """Whether this form is the one that was posted, judging by its hidden fields, since forms can share an address."""
    inputs = map(_attributes, _INPUT.findall(body))
    return all(
        field.get("value", "") in posted.getlist(field.get("name", ""))
        for field in inputs
        if field.get("type") == "hidden" and field.get("name") != "csrfmiddlewaretoken" and "data-seen" not in field
    )


def _fill(body: str, posted: QueryDict) -> str:
    def sent(tag: str) -> list[str]:
        return posted.getlist(_attributes(tag).get("name", ""))

    def fill_input(match: re.Match[str]) -> str:
        tag, field = match[0], _attributes(match[0])
        if field.get("type") in ("checkbox", "radio"):
            return _with(tag, "checked", "" if field.get("value", "on") in sent(tag) else None)
        if field.get("type") in ("hidden", "password", "file") or len(sent(tag)) != 1:
            return tag
        return _with(tag, "value", sent(tag)[0])

    def fill_textarea(match: re.Match[str]) -> str:
        return f"{match[1]}\n{escape(sent(match[1])[0])}</textarea>" if sent(match[1]) else match[0]

    def fill_select(match: re.Match[str]) -> str:
        def fill_option(option: re.Match[str]) -> str:
            return _with(option[0], "selected", "" if _attributes(option[0]).get("value") in sent(match[1]) else None)

        return match[1] + _OPTION.sub(fill_option, match[2])

    return _SELECT.sub(fill_select, _TEXTAREA.sub(fill_textarea, _INPUT.sub(fill_input, body)))


def _attributes(tag: str) -> dict[str, str]:
    return {name: unescape(value) for name, value in _ATTRIBUTE.findall(tag)}


def _with(tag: str, name: str, value: str | None) -> str:
    """The tag with that attribute set, or without it if `value` is None."""
    rest = _ATTRIBUTE.sub(lambda match: "" if match[1] == name else match[0], tag).rstrip("/>")
    return f"{rest}>" if value is None else f'{rest} {name}="{escape(value)}">'
