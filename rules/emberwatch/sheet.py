"""Every figure on a sheet, worked out from the character when it is first asked for."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from rules.emberwatch.character import Character
from rules.emberwatch.combat.conditions import immobilized
from rules.emberwatch.combat.creatures import Creature, Gauge, Status
from rules.emberwatch.combat.vitals import creature_of
from rules.emberwatch.definitions import DAMAGE_TYPES, INSTINCTS, PLAY, SIZES, SKILLS, Size, Skill
from rules.emberwatch.figures import Figure, Recipe
from rules.emberwatch.growth.levels import xp_for_level
from rules.emberwatch.house_rules import DEFAULT_RULES, HouseRules
from rules.emberwatch.magic.components import COMPONENTS, Component
from rules.emberwatch.modifiers import Bonus
from rules.emberwatch.wealth.items import CarriedItem
from rules.emberwatch.wealth.kits import kit_bonuses

FEET_PER_SPACE = 5


class Jumps(NamedTuple):
    standing: Figure
    running: Figure
    vertical: Figure


class SkillLine(NamedTuple):
    skill: Skill
    rank: int
    # The pool before any Instinct is added. Only Core skills have one.
    recipe: Recipe | None

    @property
    def keep(self) -> int | None:
        return self.recipe.dice_kept if self.recipe else None


class Attack(NamedTuple):
    skill: Skill
    recipe: Recipe
    carried: CarriedItem | None = None

    @property
    def weapon(self) -> str:
        return self.carried.item.key if self.carried else "unarmed"

    @property
    def name(self) -> str:
        return self.carried.name if self.carried else "Unarmed"

    @property
    def key(self) -> str:
        """An id for the attack that tells apart two daggers, and a dagger thrown from one held."""
        return f"{self.carried.id}-{self.skill.key}" if self.carried else "unarmed"

    @property
    def damage_type(self) -> str:
        return self.carried.damage_type if self.carried else "physical"


def _to_nearest_space(feet: Figure) -> Figure:
    spaces = (max(0, feet.total) + FEET_PER_SPACE // 2) // FEET_PER_SPACE
    return feet.brought_to(spaces * FEET_PER_SPACE, f"To the nearest {FEET_PER_SPACE} ft")


@lru_cache(maxsize=4096)
def core_line(key: str, rank: int, keep: int, *bonuses: Bonus) -> SkillLine:
    """Build a Core skill's line.

    It is cached, as a sheet has twenty and a change leaves nearly all of them as they were.
    """
    recipe = Recipe(Figure.of(SKILLS[key].name, rank), Figure.of("Keep", keep))
    return SkillLine(SKILLS[key], rank, recipe.offered(bonuses))


@dataclass(frozen=True)
class Sheet:
    character: Character
    rules: HouseRules = DEFAULT_RULES

    @cached_property
    def _bonuses_by_stat(self) -> dict[str, list[Bonus]]:
        found = defaultdict(list)
        for bonus in (*self.character.bonuses(), *kit_bonuses(self.character)):
            found[bonus.modifier.stat].append(bonus)
        return dict(found)

    def retrained(self, character: Character) -> "Sheet":
        """Return this character's sheet with other ranks or Keep, reusing its bonuses, which those do not change."""
        sheet = Sheet(character, self.rules)
        vars(sheet)["_bonuses_by_stat"] = self._bonuses_by_stat
        return sheet

    def bonuses(self, *stats: str, target: str = "") -> list[Bonus]:
        """List the bonuses to any of these stats that apply to `target`, situational ones included."""
        by_stat = self._bonuses_by_stat
        return [bonus for stat in stats for bonus in by_stat.get(stat, ()) if bonus.modifier.target in ("", target)]

    def _boosted(self, figure: Figure, stat: str, target: str = "") -> Figure:
        return figure.with_bonuses(bonus for bonus in self.bonuses(stat, target=target) if not bonus.modifier.when)

    @cached_property
    def situational(self) -> list[Bonus]:
        """Bonuses that hold only sometimes and that no roll offers, so the player must remember them."""
        unrolled = (found for stat, found in self._bonuses_by_stat.items() if not stat.endswith(("_dice", "_keep")))
        return [bonus for found in unrolled for bonus in found if bonus.modifier.when]

    @property
    def size(self) -> Size:
        return SIZES[self.character.size]

    @property
    def next_level_xp(self) -> int | None:
        return xp_for_level(self.character.level + 1, self.character.further_level_xp)

    @cached_property
    def creature(self) -> Creature:
        return creature_of(self.character)

    @cached_property
    def hp(self) -> Gauge:
        return self.creature.hp

    @cached_property
    def soak(self) -> Gauge:
        return self.creature.soak

    @cached_property
    def status(self) -> Status:
        return self.creature.status

    @cached_property
    def speed(self) -> Figure:
        return self.creature.speed

    @cached_property
    def sprint(self) -> Figure:
        return Figure.of(f"Speed {self.speed.total} × {PLAY.sprint}", self.speed.total * PLAY.sprint)

    @cached_property
    def swim(self) -> Figure:
        feet = Figure.of("Half Speed", self.speed.total // 2)
        for bonus in self.bonuses("full_swim"):
            if not bonus.modifier.when:
                feet = feet.brought_to(self.speed.total, bonus.source)
        return self._boosted(feet, "swim").at_least(0)

    @cached_property
    def jumps(self) -> Jumps:
        agility, might = self.character.ranks["agility"], self.character.ranks["might"]
        distances = (
            Figure.of("Agility", agility).plus(f"Might {might} × 3", might * 3),
            Figure.of("Speed", self.speed.total).plus(f"Agility {agility} × 2", agility * 2),
            Figure.of("Might", might).plus("Agility", agility),
        )
        return Jumps(*(_to_nearest_space(self._boosted(feet, "jumps")) for feet in distances))

    @cached_property
    def resistances(self) -> dict[str, Figure]:
        """The character's Resistances by damage type, as granted: a category is not spread over its subtypes."""
        granted = {bonus.modifier.target for bonus in self._bonuses_by_stat.get("resistance", ())}
        figures = {key: self._boosted(Figure(), "resistance", key) for key in DAMAGE_TYPES if key in granted}
        return {key: figure for key, figure in figures.items() if figure.total}

    def resistance_to(self, damage_type: str) -> Figure:
        return self.creature.resistance_to(damage_type)

    @cached_property
    def actions(self) -> Figure:
        unhindered = self._boosted(Figure.of("Each turn", PLAY.actions), "actions").at_least(0)
        return immobilized(unhindered, self.character.conditions)

    @cached_property
    def reactions(self) -> Figure:
        return self._boosted(Figure.of("Each round", PLAY.reactions), "reactions").at_least(0)

    @cached_property
    def recovery_actions(self) -> Figure:
        return self._boosted(Figure.of("Each Rest", PLAY.recovery_actions), "recovery_actions").at_least(0)

    @cached_property
    def skills(self) -> dict[str, SkillLine]:
        return {key: self.skill(key) for key in SKILLS}

    @property
    def unrolled_skills(self) -> tuple[tuple[str, int], ...]:
        """The names and ranks of the Martial and Magic skills."""
        return tuple((line.skill.name, line.rank) for line in self.skills.values() if not line.recipe)

    def skill(self, key: str) -> SkillLine:
        rank = self.character.ranks[key]
        if SKILLS[key].category != "core":
            return SkillLine(SKILLS[key], rank, None)
        return core_line(key, rank, self.character.keep(key), *self.skill_bonuses(key))

    def skill_bonuses(self, key: str) -> list[Bonus]:
        return self.bonuses("skill_dice", "skill_keep", target=key)

    def with_instinct(self, recipe: Recipe, instinct: str) -> Recipe:
        return recipe.plus_dice(INSTINCTS[instinct].name, self.character.instincts[instinct])

    @property
    def resources(self) -> Recipe:
        recipe = Recipe(Figure.of("Resources", self.character.resources), Figure.of("Keep", PLAY.resources_keep))
        return recipe.offered(self.bonuses("resources_dice", "resources_keep"))

    @cached_property
    def attacks(self) -> list[Attack]:
        attacks = [self.attack("brawling", None)]
        for carried in self.character.items:
            if carried.item.skill:
                attacks.append(self.attack(carried.item.skill, carried))
                if "thrown" in carried.item.tags and carried.item.skill != "thrown":
                    attacks.append(self.attack("thrown", carried))
        return attacks

    def attack(self, key: str, carried: CarriedItem | None) -> Attack:
        skill, ranks = SKILLS[key], self.character.ranks
        dice, keep = Figure.of(skill.name, ranks[key]), Figure()
        if key == "brawling":
            dice, keep = dice.plus("Might", ranks["might"]), Figure.of("Brawling", PLAY.brawling_keep)
            for condition in self.character.conditions:
                if condition.aspect == "might":
                    dice = dice.plus(condition.name, condition.modifiers[0].amount)
        bonuses = self.bonuses("attack_dice", "attack_keep", target=key)
        if carried:
            dice, keep = dice.plus(carried.name, carried.item.dice), keep.plus(carried.name, carried.item.keep)
            own = (mod for mod in carried.modifiers if mod.stat.startswith("attack_") and mod.target in ("", key))
            bonuses += [Bonus(carried.name, modifier) for modifier in own]
        savage = carried is not None and "savage" in carried.item.tags
        return Attack(skill, Recipe(dice, keep, savage=savage).offered(bonuses), carried)

    @cached_property
    def components(self) -> list[Component]:
        return [component for key, component in COMPONENTS.items() if key in self.character.components]

    @property
    def is_caster(self) -> bool:
        """Whether the character knows enough components for a spell: an Effect and a Form."""
        return {"effect", "form"} <= {component.kind for component in self.components}

    @property
    def effect_keeps(self) -> dict[str, int]:
        return {known.key: self.character.keep(known.key) for known in self.components if known.kind == "effect"}

    def magic_rating(self, focus: CarriedItem) -> int:
        return self.rules.magic_rating if focus.item.magic_rating is None else focus.item.magic_rating

    @cached_property
    def focus(self) -> CarriedItem | None:
        """The Focus in hand with the best Magic Rating, if any."""
        held = [carried for carried in self.character.items if carried.item.is_focus and carried.place == "hand"]
        return max(held, key=self.magic_rating, default=None)

    def control(self, skill: str, effects: Sequence[str]) -> Recipe:
        """Build the Recipe for the Control Roll of a spell with these Effects, given by key."""
        dice = Figure.of(SKILLS[skill].name, self.character.ranks[skill])
        if self.focus:
            dice = dice.plus(f"{self.focus.name} Rating", self.magic_rating(self.focus))
        effect = effects[0] if self.rules.control_keep == "first" else min(effects, key=self.character.keep)
        recipe = Recipe(dice, Figure.of(COMPONENTS[effect].name, self.character.keep(effect)))
        return recipe.offered(self.bonuses("control_dice", "control_keep", target=skill))
