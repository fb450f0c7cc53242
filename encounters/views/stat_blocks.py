from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe
from pydantic import ValidationError

from accounts.access import current_user
from campaigns.access import gm_of
from common.forms import FieldEach, posted_fields, read, value_from
from common.pages import saved
from encounters import saved_blocks
from encounters.forecasting import matchup_of
from encounters.loading import LoadedFight
from rules.emberwatch.combat.bestiary import BESTIARY, ROLES, TYPICAL, BeastKey, RoleKey
from rules.emberwatch.combat.squads import Level
from rules.emberwatch.combat.stat_blocks import MAX_ATTACKS, EnemyAttack, StatBlock
from rules.emberwatch.definitions import DAMAGE_TYPES
from rules.emberwatch.forecast.suggestions import party_level
from rules.emberwatch.forecast.threat import threats
from rules.values import Refusal, Refused, Value

BLANK_ATTACKS = 2


class Start(Value):
    """What a new stat block starts from: a creature of the bestiary, or else a role."""

    level: Level
    role: RoleKey = "soldier"
    creature: BeastKey | None = None

    @property
    def block(self) -> StatBlock:
        if self.creature:
            return BESTIARY[self.creature].at(self.level)
        return TYPICAL[self.role].at(self.level).but(name="")


class Defences(Value):
    resistances: Annotated[dict[str, str], FieldEach(DAMAGE_TYPES, "resistance.{}")] = {}


def _attack(number: int, row: dict[str, Any]) -> EnemyAttack:
    # Rounds or a severity left behind when the Condition was set to None are not an error.
    attack = read(EnemyAttack, row if "key" in row.get("inflicts", {}) else row | {"inflicts": None})
    if isinstance(attack, Refusal):
        raise Refused(Refusal(attack.code, f"Attack {number}: {attack.message}"))
    return attack


def _posted(form: QueryDict) -> StatBlock:
    rows = (posted_fields(EnemyAttack, form, f"attack{place}.") for place in range(MAX_ATTACKS))
    resistances = value_from(Defences, form).resistances
    attacks = [_attack(number, row) for number, row in enumerate(rows, 1) if "name" in row or "dice" in row]
    return StatBlock.model_validate(posted_fields(StatBlock, form) | {"attacks": attacks, "resistances": resistances})


@require_http_methods(["GET", "HEAD", "POST"])
def editor(request: HttpRequest, campaign_id: str, block_id: str | None = None) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    block = saved_blocks.block_at(gm, block_id).block if block_id else None
    if request.method == "POST":
        if block_id and "delete" in request.POST:
            message = f"Deleted {saved_blocks.delete(gm.user, campaign_id, block_id).name}."
        else:
            replaced = None if "copy" in request.POST else block_id
            message = f"Saved {saved_blocks.write(gm.user, campaign_id, _posted(request.POST), replaced)}."
        return saved(request, reverse("encounters:prep", args=[campaign_id]), message)
    matchup = matchup_of(LoadedFight(gm))
    start = value_from(Start, request.GET, level=party_level(matchup))
    stats = block or start.block
    resistances, attacks = stats.resistances, stats.attacks
    context = {
        "member": gm,
        "saved": block is not None,
        "stats": stats,
        "start": start,
        "roles": ROLES.values(),
        "threats": threats(matchup, stats),
        "attacks": [*map(dict, attacks), *[{}] * BLANK_ATTACKS][:MAX_ATTACKS],
        "damage_types": DAMAGE_TYPES.values(),
        "defences": [(kind, resistances.get(key, "")) for key, kind in DAMAGE_TYPES.items()],
    }
    return render(request, "encounters/stat_block.html", context)


@require_safe
def threats_of(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Show what the attacks typed so far in the stat block form would do to each character."""
    matchup, form = matchup_of(LoadedFight(gm_of(current_user(request), campaign_id))), request.GET.copy()
    form["name"], form["hp"] = "Unnamed", "1"
    try:
        found = threats(matchup, _posted(form))
    except (Refused, ValidationError):
        found = []  # Half-typed figures are no error until they are saved.
    return render(request, "encounters/_threats.html", {"threats": found})
