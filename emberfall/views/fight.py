"""Choosing enemies, and the fight screen."""

from dataclasses import dataclass, replace
from fractions import Fraction
from urllib.parse import urlencode

from django.http import HttpRequest, QueryDict

from common.forms import Ticked, Typed, posted_fields, pressed, value_from
from emberfall.models import SavedParty
from emberfall.views.frame import Context, party_page, read_action
from ledger import reading
from rules.emberfall.actions import fights
from rules.emberfall.enemies import Foe
from rules.emberfall.fighting import blows, moves
from rules.emberfall.fighting.state import Fight
from rules.emberfall.figures import Figures, worst_off
from rules.emberfall.gear import DRAUGHT, TONIC
from rules.emberfall.hero import Hero
from rules.emberfall.party import Party
from rules.emberfall.powers import Power
from rules.engine import ActionOrUndo
from rules.values import Value

KNACK_BUTTONS = {
    "rally": ("Rally", "1d10 + level Vitality"),
    "fury": ("Fury", "for the whole fight"),
    "hide": ("Hide", "Edge on your next Strike"),
    "disengage": ("Disengage", "Burden on the next blow"),
    "repel-the-dead": ("Repel the Dead", "The undead resist or flee"),
}
USE_THE_OPTIONS = ("strike", "cast", "use_skill", "start_fight")


@dataclass(frozen=True)
class Button:
    move: fights.MakeMove
    label: str
    detail: str
    chance: Fraction | None = None
    reason: str = ""

    @property
    def value(self) -> str:
        return urlencode(self.move.model_dump(include={"type", "spell", "skill", "knack", "item", "surge"}))


class Muster(Value):
    """The form that chooses enemies."""

    enemies: dict[str, str] = {}
    dark: Ticked
    surprise: Ticked
    cornered: Ticked


class Aim(Value):
    """The ids of the chosen foe and ally. They stay chosen after a move, while the foe stands and the ally lives."""

    target: Typed = ""
    ally: Typed = ""


def _start_fight(form: QueryDict) -> fights.StartFight:
    muster = value_from(Muster, form)
    return fights.StartFight.model_validate(muster.model_dump(exclude={"cornered"}) | {"escape": not muster.cornered})


def _read(form: QueryDict) -> tuple[ActionOrUndo, str]:
    return (_start_fight(form), "") if pressed(form, "type") == "start_fight" else read_action(form)


@party_page("emberfall/fight.html", quiet=("fight", "party"), read=_read)
def fight(request: HttpRequest, saved: SavedParty, party: Party) -> Context:
    return fight_context(request, saved, party)


def fight_context(request: HttpRequest, saved: SavedParty, party: Party) -> Context:
    # The options stay chosen until a move uses them.
    choices = QueryDict() if pressed(request.POST, "type") in USE_THE_OPTIONS else request.POST
    number = party.fight.number if party.fight else 0
    latest = reading.lines_of(saved.ledger, reading.matching(saved.ledger).order_by("-number")[:50])
    context = {
        "fight": party.fight,
        "beats": [beat for beat in reversed(party.log) if beat.fight == number],
        "last_line": next((line for line in latest if line.in_force), None),
    }
    if party.fighting:
        return context | _turn(party, party.fighting, choices, value_from(Aim, request.POST))
    setup = _start_fight(choices)
    refusal = setup.refusal(party)
    foes = () if refusal else setup.foes(party)
    return context | {
        "setup": setup,
        "refusal": refusal,
        "chosen": any(setup.enemies.values()),
        "enemies": [
            (f"enemies.{key}", enemy, setup.enemies.get(key, 0), key in party.own_enemies)
            for key, enemy in party.enemies.items()
        ],
        "foes": foes,
        "reward": (sum(foe.enemy.xp for foe in foes), sum(foe.enemy.gold for foe in foes)),
    }


def _turn(party: Party, fight: Fight, choices: QueryDict, aim: Aim) -> Context:
    actor = Figures(party, party.member(fight.turn))
    asked = fights.Strike.model_validate({**posted_fields(fights.Strike, choices), "type": "strike", "target": None})
    foe = next((foe for foe in fight.standing if str(foe.id) == aim.target), None) or moves.Aimed().foe(party)
    assert foe is not None
    needy = worst_off(party)
    default = needy.hero if needy.health < 1 else actor.hero
    ally = next((hero for hero in party.living if str(hero.id) == aim.ally), default)
    return {
        "actor": actor,
        "asked": asked,
        "target": foe,
        "ally": ally,
        "foes": [(each, blows.strike_check(actor, each, asked.footing)) for each in fight.foes],
        "buttons": _buttons(actor, foe, ally, asked.footing) if actor.hero.standing else [],
    }


def _buttons(actor: Figures, foe: Foe, ally: Hero, footing: blows.Footing) -> list[Button]:
    party, check = actor.party, blows.strike_check(actor, foe, footing)
    helped = "you" if ally.id == actor.hero.id else ally.name.partition(" ")[0][:20]
    lean = "" if check.lean == "plain" else f", {check.lean.title()}"

    def for_power(move: fights.MakeMove, power: Power, cost: str) -> Button:
        first = power.parts[0]
        chance = blows.landing_chance(actor, first, foe, footing) if first.kind in ("strike", "resisted") else None
        return Button(move, power.name, f"{cost} · {power.brief(actor.power_stat, helped)}", chance)

    found = [Button(fights.Strike(), "Strike", f"{actor.weapon.name}, {actor.damage}{lean}", check.chance)]
    if actor.has("surge"):
        found.append(Button(fights.Strike(surge=True), "Surge", "Two Strikes", check.chance))
    for key, spell in actor.spells.items():
        found.append(for_power(fights.Cast(spell=key), spell, f"{spell.energy} Energy" if spell.energy else "Free"))
    found += [for_power(fights.UseSkill(skill=key), skill, "Skill") for key, skill in actor.skills.items()]
    for key, (label, detail) in KNACK_BUTTONS.items():
        if actor.has((knack := fights.UseKnack.model_validate({"knack": key})).gift):
            found.append(Button(knack, label, f"Quick · {detail}" if knack.quick else detail))
    for drink in (DRAUGHT, TONIC):
        if count := party.count(drink.key):
            move = fights.Drink.model_validate({"item": drink.key, "ally": ally.id})
            found.append(Button(move, drink.name, f"For {helped} · {count} left"))
    found.append(Button(fights.Defend(), "Defend", "Burden on blows at you"))
    refusals = [button.move.refusal(party) for button in found]
    found = [
        replace(button, reason=why.message) if why else button for button, why in zip(found, refusals, strict=True)
    ]
    return sorted(found, key=lambda button: bool(button.reason))
