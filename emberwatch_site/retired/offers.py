"""Offers grouped by skill and by component, as the Spend XP page once drew them."""

from typing import NamedTuple

from rules.emberwatch.actions.purchases import BuyComponent, RaiseKeep, RaiseSkill
from rules.emberwatch.character import Character
from rules.emberwatch.definitions import CATEGORIES, SKILLS, Category, Skill
from rules.emberwatch.growth.offers import Offer, offer
from rules.emberwatch.magic.components import COMPONENTS, Component
from rules.emberwatch.table import Table


class SkillOffer(NamedTuple):
    skill: Skill
    rank_now: int
    keep_now: int
    rank: Offer
    keep: Offer | None


class ComponentOffer(NamedTuple):
    component: Component
    known: bool
    # The offer to learn it or, for a known Effect, to raise its Keep.
    offer: Offer | None


def skill_offers(character: Character, table: Table) -> list[tuple[Category, list[SkillOffer]]]:
    def for_skill(skill: Skill) -> SkillOffer:
        keep = offer(RaiseKeep(target=skill.key), character, table) if skill.category == "core" else None
        rank = offer(RaiseSkill(skill=skill.key), character, table)
        return SkillOffer(skill, character.ranks[skill.key], character.keep(skill.key), rank, keep)

    return [
        (category, [for_skill(skill) for skill in SKILLS.values() if skill.category == key])
        for key, category in CATEGORIES.items()
    ]


def component_offers(character: Character, table: Table) -> list[ComponentOffer]:
    def for_component(component: Component) -> ComponentOffer:
        if component.key not in character.components:
            return ComponentOffer(component, False, offer(BuyComponent(component=component.key), character, table))
        keep = offer(RaiseKeep(target=component.key), character, table) if component.kind == "effect" else None
        return ComponentOffer(component, True, keep)

    return [for_component(component) for component in COMPONENTS.values()]
