"""Advice on a build that is legal but fragile or self-defeating. It never stops a draft from being finished."""

from collections.abc import Iterator

from rules.emberwatch.creation.build import Build
from rules.emberwatch.creation.checks import Problem
from rules.emberwatch.definitions import PLAY, SKILLS
from rules.emberwatch.dice.odds import percent
from rules.emberwatch.forecast.fighters import MOST_LASH
from rules.emberwatch.magic.casting import quote
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.talents.uses import held, missing_source
from rules.values import Refusal

SAFE_HP = 15
USEFUL_ATTACK_DICE = 5


def advice(build: Build, sheet: Sheet) -> list[Problem]:
    return [*_on_staying_alive(build, sheet), *_on_weapons(build, sheet), *_on_talents(sheet), *_on_magic(build, sheet)]


def _on_staying_alive(build: Build, sheet: Sheet) -> Iterator[Problem]:
    if (hp := sheet.hp.maximum.total) < SAFE_HP:
        message = f"With {hp} HP, one good hit can fell you. Each rank of Fortitude gives {PLAY.hp_per_point} more."
        yield Problem("fragile", message, "skills")
    if not build.armor:
        yield Problem("no_armor", "You wear no armor, so you have little Soak. Starting armor costs nothing.", "gear")


def _on_weapons(build: Build, sheet: Sheet) -> Iterator[Problem]:
    for carried in {each.name: each for each in sheet.character.items if each.item.skill}.values():
        attacks = [attack for attack in sheet.attacks if attack.carried == carried]
        if not any(build.rank(attack.skill.key) for attack in attacks):
            skill, dice = SKILLS[attacks[0].skill.key].name, attacks[0].recipe.dice_rolled
            message = f"You have no rank in {skill}, so your {carried.name} attacks with only {dice} dice."
            yield Problem("untrained_weapon", message, "skills")
    if not build.spells and all(attack.recipe.dice_rolled < USEFUL_ATTACK_DICE for attack in sheet.attacks):
        message = f"No attack of yours rolls {USEFUL_ATTACK_DICE} dice. Take a weapon that suits your best skill."
        yield Problem("weak_attack", message, "gear")
    for carried in sheet.character.items:
        if carried.item.kind == "shield" and not carried.in_use:
            message = f"Your weapon takes both hands, so your {carried.name} is stowed and gives no Soak."
            yield Problem("stowed_shield", message, "gear")


def _on_talents(sheet: Sheet) -> Iterator[Problem]:
    for talent in held(sheet.character).values():
        if source := missing_source(sheet.character, talent):
            message = f"Nothing of yours brings tokens for {talent.name}. The unofficial Talent {source.name} does."
            yield Problem("no_tokens", message, "talents")


def _on_magic(build: Build, sheet: Sheet) -> Iterator[Problem]:
    focus = next((each for each in sheet.character.items if each.item.is_focus), None)
    if build.magic_ranks and focus and not sheet.focus:
        message = f"Your {focus.name} is stowed, so it adds no dice to your spells. Start with it in hand."
        yield Problem("stowed_focus", message, "gear")
    if (build.magic_ranks or build.learned) and not sheet.is_caster:
        yield Problem("no_spell", "Your components make no spell: that takes an Effect and a Form.", "magic")
    for spell in build.spells:
        if isinstance(quoted := quote(sheet, spell), Refusal):
            yield Problem("uncastable_spell", f"{spell.name} cannot be cast. {quoted.message}", "magic")
        elif quoted.lash_chance > MOST_LASH:
            message = f"{spell.name} Lashes {percent(quoted.lash_chance)} of the time. A lower Potency is safer."
            yield Problem("risky_spell", message, "magic")
