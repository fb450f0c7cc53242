from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.access import current_user
from campaigns.access import gm_of
from common.forms import posted_fields, read
from common.pages import saved
from encounters import bestiary
from rules.emberwatch.combat.enemies import MAX_ATTACKS, EnemyAttack, StatBlock
from rules.emberwatch.definitions import DAMAGE_TYPES
from rules.values import Refusal, Refused

BLANK_ATTACKS = 2


def _attack(number: int, row: dict[str, Any]) -> EnemyAttack:
    # Rounds or a severity left behind when the Condition was set to None are not an error.
    attack = read(EnemyAttack, row if "key" in row.get("inflicts", {}) else row | {"inflicts": None})
    if isinstance(attack, Refusal):
        raise Refused(Refusal(attack.code, f"Attack {number}: {attack.message}"))
    return attack


def _posted(form: QueryDict) -> StatBlock:
    rows = (posted_fields(EnemyAttack, form, f"attack{place}.") for place in range(MAX_ATTACKS))
    resistances = {key: points for key in DAMAGE_TYPES if (points := form.get(f"resistance.{key}", "").strip())}
    attacks = [_attack(number, row) for number, row in enumerate(rows, 1) if "name" in row or "dice" in row]
    return StatBlock.model_validate(posted_fields(StatBlock, form) | {"attacks": attacks, "resistances": resistances})


@require_http_methods(["GET", "HEAD", "POST"])
def editor(request: HttpRequest, campaign_id: str, block_id: str | None = None) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    block = bestiary.block_at(gm, block_id).block if block_id else None
    if request.method == "POST":
        if block_id and "delete" in request.POST:
            message = f"Deleted {bestiary.delete(gm.user, campaign_id, block_id).name}."
        else:
            replaced = None if "copy" in request.POST else block_id
            message = f"Saved {bestiary.write(gm.user, campaign_id, _posted(request.POST), replaced)}."
        return saved(request, reverse("encounters:prep", args=[campaign_id]), message)
    resistances, attacks = (block.resistances, block.attacks) if block else ({}, ())
    context = {
        "member": gm,
        "saved": block is not None,
        "stats": block or StatBlock.model_construct(name="", hp=15),
        "attacks": [*map(dict, attacks), *[{}] * BLANK_ATTACKS][:MAX_ATTACKS],
        "damage_types": DAMAGE_TYPES.values(),
        "defences": [(kind, resistances.get(key, "")) for key, kind in DAMAGE_TYPES.items()],
    }
    return render(request, "encounters/stat_block.html", context)
