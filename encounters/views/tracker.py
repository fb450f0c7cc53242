"""Views that post an Order to the fight, and the drawers for one enemy and for a hit that waits on it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import current_user
from campaigns.access import member_of
from characters.rolls import roll_seen_by
from common.forms import pressed, read_form, value_from
from common.jinja import url
from common.pages import ToastButton, previous_page, saved
from dice.tray import showing
from encounters import writing
from encounters.loading import LoadedFight
from rules.emberwatch.combat.enemies import SHOWN
from rules.emberwatch.combat.engine import ORDERS
from rules.emberwatch.combat.hits import COVER, Guard
from rules.emberwatch.combat.orders.initiative import CallInitiative
from rules.emberwatch.combat.orders.phases import FinishTurn
from rules.emberwatch.combat.orders.settling import usual_answer
from rules.emberwatch.combat.orders.strikes import SendRoll
from rules.emberwatch.combat.reference import REFERENCE
from rules.emberwatch.combat.soaking import outlook, prepare_soak
from rules.emberwatch.definitions import DAMAGE_TYPES
from rules.emberwatch.dice.circumstances import toggles_of
from rules.emberwatch.dice.odds import odds
from rules.emberwatch.dice.rolling import can_be_followed
from rules.emberwatch.magic.spell_effects import lands
from rules.values import Refusal, Refused


def _load(request: HttpRequest, campaign_id: str) -> LoadedFight:
    return LoadedFight(member_of(current_user(request), campaign_id))


def _frame(fight: LoadedFight) -> dict[str, Any]:
    return {"member": fight.member, "order_url": url("encounters:order", fight.campaign.pk), "shown": SHOWN}


@require_safe
def tracker(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Redirect to the campaign's Table page, which shows the fight."""
    return redirect(member_of(current_user(request), campaign_id).campaign)


@require_POST
def give_order(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(current_user(request), campaign_id)
    kind = ORDERS.get(pressed(request.POST, "type"))
    if kind is None:
        raise Refused(Refusal("invalid", "That is not something that can be done in an encounter."))
    order = value_from(kind, request.POST)
    result = writing.give_order(member.user, campaign_id, order)
    if isinstance(order, SendRoll):
        roll = roll_seen_by(member.user, order.roll)
        # The roll's drawer offers a next step, so it stays open.
        if can_be_followed(roll.record) or roll.record.knockback or lands(roll.record):
            return saved(request, roll.get_absolute_url(), result.message, drawer="show")
    order_url, table = url("encounters:order", campaign_id), member.campaign.get_absolute_url()
    undo = ToastButton("Undo", order_url, {"type": "undo", "revision": result.undo}) if result.undo else None
    came_from = previous_page(request)
    if isinstance(order, CallInitiative) and came_from != table:
        return saved(request, table, result.message, drawer="leave")
    if isinstance(order, FinishTurn):
        came_from = showing(came_from)
    # The order may have removed the enemy whose page it was posted from.
    is_gone = not came_from or came_from.startswith(url("encounters:tracker", campaign_id))
    return saved(request, table if is_gone else came_from, result.message, undo)


def _typed(request: HttpRequest) -> dict[str, Any]:
    return {**request.GET.dict(), "toggles": request.GET.getlist("toggles")}


@require_http_methods(["GET", "HEAD", "POST"])
def enemy_page(request: HttpRequest, campaign_id: str, enemy_id: str) -> HttpResponse:
    if request.method == "POST":
        return give_order(request, campaign_id)
    fight = _load(request, campaign_id)
    enemy = fight.own_enemy(enemy_id)
    pools = [(attack, enemy.recipe(attack).pool) for attack in enemy.block.attacks]
    helps = any(attack.helps for attack in enemy.block.attacks)
    others = [each for each in fight.role.targets(fight.encounter) if helps or each is not enemy]
    context = {
        "enemy": fight.enemy_line(enemy),
        "attacks": [(attack, pool, odds(pool).mean) for attack, pool in pools],
        "attack_toggles": toggles_of(enemy.recipe(enemy.block.attacks[0])) if pools else {},
        "round": fight.encounter.round,
        "pool": enemy.recipe().pool,
        "pool_toggles": toggles_of(enemy.recipe()),
        "targets": [(seat.id, seat.state.name) for seat in fight.seats.values()] + [(e.id, e.name) for e in others],
        "damage_types": DAMAGE_TYPES.values(),
        "typed": _typed(request),
    }
    return render(request, "encounters/enemy.html", _frame(fight) | context)


@require_http_methods(["GET", "HEAD", "POST"])
def incoming_page(request: HttpRequest, campaign_id: str, enemy_id: str, incoming_id: str) -> HttpResponse:
    if request.method == "POST":
        return give_order(request, campaign_id)
    fight = _load(request, campaign_id)
    enemy = fight.own_enemy(enemy_id)
    incoming = next((each for each in enemy.incoming if each.id == incoming_id), None)
    if incoming is None:
        return redirect(fight.campaign)
    usual = usual_answer(enemy, incoming)
    typed = _typed(request) if "type" in request.GET else {"boxes": usual.boxes, "willing": usual.willing}
    context: dict[str, Any] = {"enemy": fight.enemy_line(enemy), "incoming": incoming, "typed": typed, "covers": COVER}
    context["problem"] = ""
    if incoming.hit:
        guard = read_form(Guard, request.GET, boxes=usual.boxes)
        prepared = (
            guard
            if isinstance(guard, Refusal)
            else prepare_soak(enemy.creature, incoming.hit, guard, fight.campaign.rules)
        )
        if isinstance(prepared, Refusal):
            context["problem"] = prepared.message
        else:
            context["odds"] = outlook(enemy.creature, prepared.blow, prepared.soak_dice.total, prepared.vulnerable_dice)
    if incoming.working:
        pool = enemy.recipe().pool
        context |= {"pool": pool, "resists": odds(pool).at_least(incoming.working.control)}
    return render(request, "encounters/incoming.html", _frame(fight) | context)


@require_safe
def reference(request: HttpRequest, campaign_id: str) -> HttpResponse:
    context = {"member": member_of(current_user(request), campaign_id), "tables": REFERENCE}
    return render(request, "encounters/reference.html", context)
