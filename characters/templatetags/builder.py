"""The rows of the builder's Spend XP step. There are fifty, and each purchase changes what most of them say."""

from html import escape
from typing import NamedTuple

from django import template
from django.utils.safestring import SafeString, mark_safe

from common.templatetags.ui import INERT
from rules.values import Refusal

register = template.Library()


class Buy(NamedTuple):
    """A rank or a Keep, with the step up and the step down."""

    key: str
    name: str
    now: int
    is_bought: bool
    price: int
    odds: str
    refusal: Refusal | None


@register.simple_tag
def buy_rows(field: str, buys: list[Buy]) -> SafeString:
    """Odds and refusals can hold a user's words; the rest is the book's."""

    def row(buy: Buy) -> str:
        what, why = f"{buy.name} {field.capitalize()}", f"why-{field}-{buy.key}"
        sets = f'name="{field}" value="{buy.key}={{}}"'.format
        odds = f"<small>{buy.now} to {buy.now + 1} for {buy.price} XP: {escape(buy.odds)}.</small>" if buy.odds else ""
        reason = f'<small class="warn" id="{why}">{escape(buy.refusal.message)}</small>' if buy.refusal else ""
        down, look = (sets(buy.now - 1), ' class="ember"') if buy.is_bought else (INERT, "")
        up = f'{INERT} aria-describedby="{why}"' if buy.refusal else sets(buy.now + 1)
        return (
            f'<li><span class="grow"><b>{buy.name}</b> {odds} {reason}</span> <span class="buy">'
            f'<button class="small" {down} aria-label="Take back {what} {buy.now}">−</button> '
            f'<b{look} data-figure="{what}">{buy.now}</b> '
            f'<button class="small" {up} aria-label="Buy {what} {buy.now + 1}">+</button></span></li>'
        )

    return mark_safe("".join(map(row, buys)))
