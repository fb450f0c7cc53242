"""Where a character's attack or spell goes when they name no target: at whoever they last aimed at."""

from collections.abc import Mapping
from typing import Literal

from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.magic.choices import CHOICES, Intent
from rules.emberwatch.magic.spells import Spell
from rules.frozen import frozen

Side = Literal["foe", "ally", "self"]
# Effects, and the choices within Vigor and Influence.
HARMFUL = frozenset({"blast", "expose", "bind", "weakened", "exhausted", "infected", "shaken"})
HELPFUL = frozenset({"heal", "fortified", "cure", "inspired"})
NEED = frozen({"Dying": 3, "Down": 2, "Hurt": 1})


def ally_health(creature: Creature) -> str:
    """Describe a character's health in one word, which is all that the whole party may know."""
    if creature.status != "up":
        return {"dying": "Dying", "dead": "Dead"}.get(creature.status, "Down")
    return "Unhurt" if creature.hp.current >= creature.hp.maximum.total else "Hurt"


def side_of(spell: Spell, choices: Intent) -> Side | None:
    """Guess whether a spell is meant for a foe, an ally or its caster.

    Return None for a Sigil, while the caster has a choice to make, or if the Effects point to no one side.
    """
    if spell.form == "sigil" or choices.open_for(spell.effects):
        return None
    does = {getattr(choices, effect) if effect in CHOICES else effect for effect in spell.effects}
    harms, helps = bool(does & HARMFUL), bool(does & HELPFUL)
    if harms == helps:
        return None
    if spell.form == "self":
        return "self" if helps else None
    return "foe" if harms else "self" if spell.range == "self" else "ally"


def foe_aimed_at(encounter: Encounter, hero_id: str) -> Enemy | None:
    """The enemy that a character last aimed at or, once that one is down, the first that is standing."""
    hero, foes = encounter.hero(hero_id), encounter.visible_foes
    return next((foe for foe in foes if hero and foe.id == hero.target), foes[0] if foes else None)


def ally_aimed_at(encounter: Encounter, hero_id: str, party: Mapping[str, Creature]) -> str:
    """Return the id of a healer's target: the ally that they chose or, until they choose, whoever is worst off."""
    hero = encounter.hero(hero_id)
    if hero and hero.ally in party:
        return hero.ally

    def need(each: str) -> tuple[int, bool]:
        # A healer knows only their own HP, and comes before other Hurt allies once half of it is gone.
        hp = party[each].hp
        comes_first = each != hero_id or 2 * hp.current <= hp.maximum.total
        return NEED.get(ally_health(party[each]), 0), comes_first

    return max(sorted(party, key=lambda each: each != hero_id), key=need, default=hero_id)
