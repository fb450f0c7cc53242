"""A roll as it is asked for, and the pool that a sheet makes of it."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, model_validator

from rules.emberwatch.combat.attack_options import (
    ATTACK_NUMBERS,
    band_penalties,
    check_two_hands,
    find_attack,
    is_thrown,
)
from rules.emberwatch.definitions import GROWTH, INSTINCTS, SKILLS, InstinctKey, SkillKey
from rules.emberwatch.dice.circumstances import Advantage, ToggleKeys, in_circumstances, makeup, toggles_of
from rules.emberwatch.dice.contests import Opposition
from rules.emberwatch.dice.pools import DICE_TABLES, MAX_ADVANTAGE, Keep, Pool, PoolSize, Total
from rules.emberwatch.figures import Figure, Recipe
from rules.emberwatch.magic.components import RANGES
from rules.emberwatch.modifiers import Bonus
from rules.emberwatch.sheet import Attack, Sheet
from rules.emberwatch.talents.effects import drawn_on
from rules.frozen import frozen
from rules.values import Line, Refusal, Value, Whole

RollKind = Literal["skill", "attack", "resources", "initiative", "free"]


class Pairing(Value):
    name: str
    instinct: InstinctKey
    skill: SkillKey


INITIATIVE_PAIRINGS = frozen({key: Pairing(**row) for key, row in DICE_TABLES["initiative"].items()})


class RollPlan(Opposition):
    """A roll as it is asked for. Fields that do not concern its `kind` are ignored."""

    kind: RollKind = "skill"
    label: Line = ""
    skill: SkillKey | None = None
    instinct: InstinctKey | None = None
    advantage: Advantage = 0
    assistance: Annotated[Whole, Field(ge=0, le=MAX_ADVANTAGE)] = 0
    toggles: ToggleKeys = ()

    # An attack's own key, or its weapon's.
    attack: Line = ""
    two_hands: bool = False
    band: Literal["close", "near", "far", "very-far", "sight"] | None = None
    long_throw: bool = False

    # A free pool. With no Keep its dice are summed.
    dice: PoolSize | None = None
    keep: Keep | None = None
    savage: bool = False

    @model_validator(mode="before")
    @classmethod
    def _kind_is_implied(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and "kind" not in fields:
            return fields | {"kind": "attack" if fields.get("attack") else "free" if fields.get("dice") else "skill"}
        return fields


def _title(kind: RollKind, skill_name: str, instinct: str | None) -> str:
    pairing = f"{skill_name} + {INSTINCTS[instinct].name}" if instinct else skill_name
    return f"Initiative, {pairing}" if kind == "initiative" else pairing


class Request(Value):
    """What the GM asks everyone to roll. With no Instinct, each player picks their own."""

    kind: Literal["skill", "initiative"] = "skill"
    skill: SkillKey
    instinct: InstinctKey | None = None
    difficulty: Total | None = None
    label: Line = ""

    @property
    def title(self) -> str:
        return _title(self.kind, SKILLS[self.skill].name, self.instinct)

    def binding(self, plan: RollPlan) -> RollPlan:
        """Return a player's plan with the GM's choices imposed on it."""
        return plan.but(**self.model_dump(exclude_none=True))


def _attack_recipe(sheet: Sheet, attack: Attack, plan: RollPlan) -> Recipe | Refusal:
    recipe = attack.recipe
    if plan.two_hands:
        if refusal := check_two_hands(sheet, attack):
            return refusal
        recipe = recipe.plus_keep("Two hands", ATTACK_NUMBERS["two_hands_keep"])
    if plan.long_throw and not is_thrown(attack):
        return Refusal("not_thrown", "Only an attack with the Thrown skill can be a long throw.")
    if plan.band:
        if not (penalties := band_penalties(attack)):
            return Refusal("not_ranged", "Only a weapon with a Range has range bands.")
        recipe = recipe.plus_dice(f"{RANGES[plan.band].name} range", penalties[plan.band])
    return recipe


def _skill_recipe(sheet: Sheet, key: str) -> Recipe:
    """Return the recipe for rolling any skill.

    A Martial or Magic skill has no Keep of its own, so in a contest it takes the base.
    """
    line = sheet.skill(key)
    bare = Recipe(Figure.of(line.skill.name, line.rank), Figure.of("Keep", GROWTH.base_keep))
    return line.recipe or bare.offered(sheet.bonuses("skill_dice", "skill_keep"))


class Basis(NamedTuple):
    """A roll's title and recipe, before Advantage and toggles."""

    title: str
    recipe: Recipe
    attack: Attack | None = None


def basis_of(sheet: Sheet | None, plan: RollPlan) -> Basis | Refusal:
    if plan.kind == "free":
        if plan.dice is None:
            return Refusal("missing", "Say how many dice the free pool has.")
        return Basis(
            "Free pool", Recipe(Figure.of("Dice", plan.dice), Figure.of("Keep", plan.keep or 1), (), plan.savage)
        )
    if sheet is None:
        return Refusal("no_character", "Without a character, only a free pool can be rolled.")
    if plan.kind == "attack":
        if not (attack := find_attack(sheet, plan.attack)):
            keys = ", ".join(f"{each.key} ({each.name})" for each in sheet.attacks)
            return Refusal("unknown_attack", f"That weapon is not carried. The attacks are {keys}.")
        return Basis(attack.name + ", thrown" * is_thrown(attack), attack.recipe, attack)
    if plan.instinct is None:
        return Refusal("missing", "Choose the Instinct that drives this roll.")
    if plan.kind == "resources":
        name, recipe = "Resources", sheet.resources
    elif plan.skill is None:
        return Refusal("missing", "Choose the skill to roll.")
    else:
        name, recipe = SKILLS[plan.skill].name, _skill_recipe(sheet, plan.skill)
    title = _title(plan.kind, name, plan.instinct)
    return Basis(title, sheet.with_instinct(recipe, plan.instinct))


@dataclass(frozen=True)
class Prepared:
    """A roll with its pool worked out, ready to be rolled or to have its odds shown."""

    plan: RollPlan
    basis: Basis
    pool: Pool
    makeup: str
    # The keys of the Talents whose situational bonuses are in the pool.
    talents: tuple[str, ...] = ()

    @property
    def switched_on(self) -> list[Bonus]:
        """The situational bonuses that the plan's toggles chose."""
        offered = toggles_of(self.basis.recipe)
        return [bonus for key in offered if key in self.plan.toggles for bonus in offered[key].bonuses]

    @property
    def label(self) -> str:
        if self.plan.label and self.plan.kind != "free":
            return f"{self.plan.label} ({self.basis.title})"
        return self.plan.label or self.basis.title


def prepare(sheet: Sheet | None, plan: RollPlan) -> Prepared | Refusal:
    basis = plan.check() or basis_of(sheet, plan)
    if isinstance(basis, Refusal):
        return basis
    recipe = _attack_recipe(sheet, basis.attack, plan) if sheet and basis.attack else basis.recipe
    if not isinstance(recipe, Refusal):
        recipe = in_circumstances(recipe, plan.toggles, plan.advantage, plan.assistance)
    if isinstance(recipe, Refusal):
        return recipe
    pool = recipe.pool.but(halved=plan.kind == "attack" and plan.long_throw)
    if plan.kind == "free" and plan.keep is None:
        pool = pool.but(keep=None)
    return Prepared(plan, basis, pool, makeup(recipe, pool), drawn_on(recipe.counted))
