"""Tags that do their work once. Like `ui`, they are built into every template."""

from functools import cache, lru_cache
from typing import Any

from django import template
from django.contrib.staticfiles.storage import staticfiles_storage
from django.template import defaulttags
from django.template.base import FilterExpression, NodeList, Parser, Token, token_kwargs
from django.urls import NoReverseMatch, reverse
from django.utils.html import escape
from django.utils.safestring import SafeString

register = template.Library()

DRAWINGS_KEPT = 1024


class _Remembered(template.Node):
    def __init__(self, nodelist: NodeList, values: dict[str, FilterExpression]) -> None:
        self.nodelist, self.values = nodelist, values
        self.draw = lru_cache(maxsize=DRAWINGS_KEPT, typed=True)(self._draw)

    def render(self, context: template.Context) -> SafeString:
        return self.draw(context.template, *[value.resolve(context) for value in self.values.values()])

    def _draw(self, page: template.Template, *values: Any) -> SafeString:
        context = template.Context(dict(zip(self.values, values, strict=True)), use_l10n=False)
        with context.render_context.push_state(page), context.bind_template(page):
            return self.nodelist.render(context)


@register.tag
def remember(parser: Parser, token: Token) -> _Remembered:
    """`{% remember row=row %}…{% endremember %}` is drawn once for each set of values, which must be immutable.

    Its inside sees nothing but those values, so what it keeps can neither go stale nor belong to another user.
    """
    words = token.split_contents()[1:]
    values = token_kwargs(words, parser)
    if words:
        raise template.TemplateSyntaxError("remember takes only name=value.")
    nodelist = parser.parse(("endremember",))
    parser.delete_first_token()
    return _Remembered(nodelist, values)


@register.simple_tag
@cache
def static(path: str) -> SafeString:
    return escape(staticfiles_storage.url(path))


@lru_cache(maxsize=16_384)
def _address(name: str, *arguments: str) -> str:
    return reverse(name, args=arguments)


class _Url(defaulttags.URLNode):
    def render(self, context: template.Context) -> str:
        arguments = [str(argument.resolve(context)) for argument in self.args]
        try:
            address = _address(self.view_name.resolve(context), *arguments)
        except NoReverseMatch:
            return super().render(context)
        if not self.asvar:
            return escape(address) if context.autoescape else address
        context[self.asvar] = address
        return ""


@register.tag
def url(parser: Parser, token: Token) -> defaulttags.URLNode:
    """Django's own tag, which works out each address only once."""
    node = defaulttags.url(parser, token)
    return node if node.kwargs else _Url(node.view_name, node.args, node.kwargs, node.asvar)
