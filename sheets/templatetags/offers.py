"""The cards of the Spend XP tab. There are fifty offers, which a template loop would take ten times as long over."""

from html import escape

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from characters.access import Seat
from common.templatetags.drawings import pips
from common.templatetags.ui import INERT, icon
from rules.emberwatch.actions.purchases import KeepRaised, Purchase, SkillRaised
from rules.emberwatch.definitions import GROWTH
from rules.emberwatch.growth.gains import Gain, keep_gain, rank_gain
from rules.emberwatch.growth.offers import ComponentOffer, Offer, SkillOffer
from rules.values import Refusal

register = template.Library()


def _odds(gain: Gain | Refusal) -> str:
    return "" if isinstance(gain, Refusal) else escape(gain.effect[0].upper() + gain.effect[1:])


class _Counter:
    """Draws offers for one seat. Odds and refusals can hold a user's words; the rest is the book's."""

    def __init__(self, context: template.Context, seat: Seat) -> None:
        self.sheet, self.may_act = seat.sheet, seat.may_act
        self.verb = "Ask for" if context["needs_approval"] else "Buy"
        self.gains_url = reverse("dice:gains", args=[seat.id])
        self.token = CsrfTokenNode().render(context)
        self.once = seat.ledger.length
        self.asked = {approval.label for approval in seat.waiting} if seat.may_act else set()

    def offer(self, offer: Offer | None) -> str:
        if offer is None:
            return ""
        reason = f'<span class="reason">{escape(offer.refusal.message)}</span>' if offer.refusal else ""
        if offer.purchase is None:
            return f'<div class="offer"><p>{reason}</p></div>'
        if offer.purchase.what in self.asked:
            return f'<div class="offer"><p>{self._pitch(offer.purchase)}</p><span class="chip warn">Asked</span></div>'
        pitch, button = self._pitch(offer.purchase), self._button(offer, offer.purchase)
        return f'<div class="offer"><p>{pitch}{reason}</p>{button}</div>'

    def _pitch(self, purchase: Purchase) -> str:
        match purchase:
            case SkillRaised(skill=skill, rank=rank):
                return f"<b>Rank {rank}.</b> {_odds(rank_gain(self.sheet, skill))}"
            case KeepRaised(target=target, keep=keep):
                link = f'<a data-drawer href="{self.gains_url}?target={target}">Rank or Keep?</a>'
                return f"<b>Keep {keep}.</b> {_odds(keep_gain(self.sheet, target))} {link}"
        return "<b>Learn it</b>"

    def _button(self, offer: Offer, purchase: Purchase) -> str:
        if not self.may_act:
            return f'<span class="chip">{purchase.price} XP</span>'
        fields = {"once": self.once, **vars(offer.action)}.items()
        hidden = "".join(f'<input type="hidden" name="{name}" value="{value}">' for name, value in fields)
        look = f'class="small" {INERT}' if offer.refusal else 'class="small primary"'
        return (
            f'<form method="post" data-once>{self.token}{hidden}'
            f'<button {look} aria-label="{self.verb} {purchase.what} for {purchase.price} XP">{purchase.price} XP'
            "</button></form>"
        )


@register.simple_tag(takes_context=True)
def skill_cards(context: template.Context, seat: Seat, rows: list[SkillOffer]) -> SafeString:
    counter = _Counter(context, seat)

    def card(row: SkillOffer) -> str:
        keep = f'<small class="muted">Keep {row.keep_now}</small>' if row.keep else ""
        return (
            f'<li class="card" id="offer-{row.skill.key}"><header><h3>{row.skill.name}</h3>'
            f'<span class="cluster">{pips(row.rank_now, most=GROWTH.max_rank)}{keep}</span></header>'
            f"{counter.offer(row.rank)}{counter.offer(row.keep)}</li>"
        )

    return mark_safe("".join(map(card, rows)))


@register.simple_tag(takes_context=True)
def component_cards(context: template.Context, seat: Seat, rows: list[ComponentOffer]) -> SafeString:
    counter = _Counter(context, seat)

    def card(row: ComponentOffer) -> str:
        component = row.component
        known = f'<span class="chip good">{icon("check")} Known</span>' if row.known else ""
        return (
            f'<li class="card" id="offer-{component.kind}-{component.slug}"><header><h3>{component.name}</h3>{known}'
            f'</header><p class="help">{escape(component.help)}</p>{counter.offer(row.offer)}</li>'
        )

    return mark_safe("".join(map(card, rows)))
