"""Take a hit: choose the boxes and roll, then Dodge or not and apply."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import current_user
from characters import incoming, prompts
from characters.access import Seat
from common.forms import Typed, posted_fields, read_form, sent_fields, value_from
from common.pages import layout_of, previous_page, saved
from play import hits, waiting
from play.party import campaign_id_of
from rules.emberwatch.combat.hits import COVER, DODGE_DICE, Blow, Guard, Hit, Reaction
from rules.emberwatch.combat.soaking import boxes_against, is_defending, outlook, prepare_soak
from rules.emberwatch.definitions import DAMAGE_TYPES
from rules.values import ANSWERED, Refusal, Value, granted
from sheets.views.frame import Context, sheet_page
from sheets.views.play.drawers import announced


class HitForm(Value):
    """The Take a hit form's fields, other than those of the Hit and the Guard."""

    # The id of the prompt, if the hit was sent by someone else.
    waiting: Typed = ""
    boxes: Typed | None = None
    suggested: Typed | None = None


@sheet_page("sheets/play/hit.html")
def take_hit(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    if (rolled := hits.rolled_hit(seat)) and request.method != "POST":
        return redirect("sheets:blow", seat.id, rolled.pk)
    fields, creature = sent_fields(request), seat.sheet.creature
    form = value_from(HitForm, fields)
    waiting_id, suggested = form.waiting, "none"
    hit = hits.waiting_hit(seat, waiting_id) if waiting_id else read_form(Hit, fields)
    # The boxes follow the damage until the player sets them. What is posted is always what they saw.
    if request.method != "POST" and form.boxes in (None, form.suggested):
        fields = fields.copy()
        fields["boxes"] = suggested = "0"
        if isinstance(hit, Hit) and isinstance(chosen := read_form(Guard, fields), Guard):
            fields["boxes"] = suggested = str(boxes_against(creature, hit, chosen, seat.sheet.rules))
    guard = read_form(Guard, fields)
    if request.method == "POST":
        prompt = hits.roll_soak(seat.user, seat.id, waiting_id or granted(hit), granted(guard))
        return saved(request, reverse("sheets:blow", args=[seat.id, prompt.pk]), drawer="show")
    defending = is_defending(creature, hit) if isinstance(hit, Hit) else creature.wounds.defending
    typed = {"boxes": 0, "damage_type": "physical", "defending": "yes" if defending else "no"}
    typed |= posted_fields(Hit, fields) | posted_fields(Guard, fields)
    context: Context = {"typed": typed, "waiting": waiting_id, "damage_types": DAMAGE_TYPES.values(), "covers": COVER}
    context |= {"suggested": suggested, "situational": [], "prepared": None, "odds": None, "problem": ""}
    if isinstance(hit, Refusal):
        return context | {"problem": hit.message if "amount" in typed else ""}
    bonuses = creature.resistance_bonuses(hit.damage_type)
    context |= {"hit": hit, "situational": [bonus for bonus in bonuses if bonus.modifier.when]}
    prepared = guard if isinstance(guard, Refusal) else prepare_soak(creature, hit, guard, seat.sheet.rules)
    if isinstance(prepared, Refusal):
        return context | {"problem": prepared.message}
    odds = outlook(creature, prepared.blow, prepared.soak_dice.total, prepared.vulnerable_dice)
    return context | {"prepared": prepared, "odds": odds}


@sheet_page("sheets/play/blow.html")
def apply_hit(request: HttpRequest, seat: Seat, prompt_id: str) -> Context | HttpResponse:
    sheet_url = seat.require_actor().character.get_absolute_url()
    if request.method == "POST":
        announced(request, hits.land(seat.user, seat.id, prompt_id, value_from(Reaction, request.POST)))
        return saved(request, sheet_url)
    if not seat.character.prompts.filter(pk=prompt_id).exists():
        return saved(request, sheet_url, ANSWERED.message)
    blow, creature = Blow.model_validate(prompts.find(seat, prompt_id, incoming.ROLLED).data), seat.sheet.creature
    return {
        "prompt_id": prompt_id,
        "blow": blow,
        "after": blow.landed_on(creature),
        "dodging": outlook(creature, blow, DODGE_DICE) if blow.loss and creature.status == "up" else None,
    }


@sheet_page("sheets/play/send_hit.html")
def send_hit(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    campaign_id_of(seat.require_actor())
    if request.method != "POST":
        return {"damage_types": DAMAGE_TYPES.values()}
    hit = value_from(Hit, request.POST, ranged=False)
    incoming.send_hit(seat.character, hit)
    return saved(request, seat.character.get_absolute_url(), f"{hit.text} is waiting for {seat.state.name}.")


@sheet_page("sheets/play/temporary_soak.html")
def temporary_soak(request: HttpRequest, seat: Seat) -> Context:
    return {"left": seat.require_actor().sheet.creature.boxes_left["temporary"]}


@require_POST
def dismiss(request: HttpRequest, character_id: str, prompt_id: str) -> HttpResponse:
    back = previous_page(request) if layout_of(request) == "main" else ""
    back = back or reverse("sheets:sheet", args=[character_id])
    if outcome := waiting.dismiss(current_user(request), character_id, prompt_id):
        announced(request, outcome)
    return saved(request, back, "" if outcome else "Dismissed.")
