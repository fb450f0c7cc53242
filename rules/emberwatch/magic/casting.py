"""One caster's spell: whether it can be cast, its Control pool and its chance of Lash."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from rules.emberwatch.definitions import (
    DAMAGE_TYPES,
    GROWTH,
    MAGIC_SKILLS,
    PLAY,
    DamageTypeKey,
    listed,
    one_of,
    subtypes_of,
)
from rules.emberwatch.dice.circumstances import Advantage, ToggleKeys, in_circumstances, makeup
from rules.emberwatch.dice.odds import odds
from rules.emberwatch.dice.pools import Pool
from rules.emberwatch.figures import Recipe
from rules.emberwatch.growth.gains import strongest_magic
from rules.emberwatch.magic.choices import Intent
from rules.emberwatch.magic.components import EFFECTS, FORMS, MAGIC_TABLES, RANGES, Component
from rules.emberwatch.magic.spells import MAX_POTENCY, Difficulty, Spell, check_spell, clash, difficulty
from rules.emberwatch.sheet import Sheet
from rules.values import Line, Name, Prose, Refusal, Value
from rules.words import joined

SHAPING_DIFFICULTY: int = MAGIC_TABLES["shaping"]["difficulty"]

MagicSkillKey = Annotated[str, one_of(MAGIC_SKILLS, "Magic skill"), listed(MAGIC_SKILLS)]


class Design(Intent, Spell):
    """A spell with its caster's choices. The defaults are the highest Magic skill, and its first damage type."""

    skill: MagicSkillKey | None = None
    damage_type: DamageTypeKey | None = None
    spare_allies: bool = False
    # What sets a Sigil off.
    trigger: Line = ""


class NamedSpell(Design):
    name: Name
    description: Prose = ""
    intent: Literal["weal", "woe"] | None = None


class Circumstances(Value):
    advantage: Advantage = 0
    toggles: ToggleKeys = ()


def damage_types(sheet: Sheet, skill: str) -> list[str]:
    """List the damage types that a caster can deal with a Magic skill. A category comes with its subtypes."""
    primary, secondary = MAGIC_SKILLS[skill].damage
    granted = [primary, *([secondary] if sheet.character.ranks[skill] >= PLAY.secondary_damage_rank else [])]
    granted += [bonus.modifier.damage_type or primary for bonus in sheet.bonuses("spell_damage", target=skill)]
    return list(
        dict.fromkeys(key for one in granted for key, kind in DAMAGE_TYPES.items() if one in (key, kind.category))
    )


def damage_choices(sheet: Sheet, skill: str) -> list[str]:
    """List the damage types that a caster picks from, with each category replaced by its subtypes."""
    return [key for key in damage_types(sheet, skill) if not subtypes_of(key)]


def unknown_components(sheet: Sheet, spell: Spell) -> list[Component]:
    return [component for component in spell.components if component.key not in sheet.character.components]


class Lessons(NamedTuple):
    """What a caster must learn for a spell, in an order in which it can be learned."""

    components: list[Component]
    # How many of them the picks that are still pending would cover.
    free: int

    @property
    def price(self) -> int:
        return GROWTH.component_price * (len(self.components) - self.free)


def lessons_for(sheet: Sheet, spell: Spell) -> Lessons:
    """Work out which components the caster must still learn for a spell. A Range needs every nearer one."""
    reaches = list(RANGES.values())
    needed = (*spell.components[:-1], *reaches[: reaches.index(RANGES[spell.range]) + 1])
    unknown = [component for component in needed if component.key not in sheet.character.components]
    return Lessons(unknown, min(len(unknown), sheet.character.pending.components))


def potency_limit(sheet: Sheet) -> int:
    return sheet.rules.potency_cap or MAX_POTENCY


def shaping_difficulty(sheet: Sheet) -> int | None:
    """Return the Difficulty that sparing allies adds, or None for a caster who cannot.

    A second source of Shaping makes it free.
    """
    sources = len(sheet.bonuses("spell_shaping"))
    return None if not sources else SHAPING_DIFFICULTY if sources == 1 else 0


@dataclass(frozen=True)
class Quote:
    sheet: Sheet
    spell: Spell
    skill: str
    damage_type: str | None
    spares_allies: bool
    control: Recipe
    choices: Intent = field(default_factory=Intent)

    def difficulty_at(self, potency: int) -> Difficulty:
        extras = {"Sparing allies": shaping_difficulty(self.sheet) or 0} if self.spares_allies else {}
        return difficulty(self.spell.but(potency=potency), extras)

    @property
    def difficulty(self) -> Difficulty:
        return self.difficulty_at(self.spell.potency)

    @property
    def makeup(self) -> str:
        return makeup(self.control, self.control.pool)

    def lash_chance_at(self, potency: int) -> Fraction:
        return 1 - odds(self.control.pool).at_least(self.difficulty_at(potency).total)

    @property
    def lash_chance(self) -> Fraction:
        return self.lash_chance_at(self.spell.potency)

    @property
    def curve(self) -> dict[int, Fraction]:
        """The chance of Lash by Potency, until it is certain and the spell's own Potency is passed."""
        chances = {}
        for potency in range(1, potency_limit(self.sheet) + 1):
            chances[potency] = self.lash_chance_at(potency)
            if chances[potency] == 1 and potency > self.spell.potency:
                break
        return chances

    def highest_potency(self, risk: Fraction) -> int | None:
        potencies = range(1, potency_limit(self.sheet) + 1)
        return max((potency for potency in potencies if self.lash_chance_at(potency) <= risk), default=None)

    def _pool_for(self, outcome: str) -> Pool | None:
        for effect in map(EFFECTS.__getitem__, self.spell.effects):
            if effect.rolls == outcome:
                keep = self.sheet.character.keep(effect.key) if self.sheet.rules.spell_dice == "keep" else None
                return Pool(dice=self.spell.potency, keep=None if keep is None else max(1, keep))
        return None

    @property
    def damage_pool(self) -> Pool | None:
        return self._pool_for("damage")

    @property
    def healing_pool(self) -> Pool | None:
        return self._pool_for("healing")

    @property
    def has_default_rating(self) -> bool:
        return self.sheet.focus is not None and self.sheet.focus.item.magic_rating is None

    @property
    def warnings(self) -> list[str]:
        no_focus = None if self.sheet.focus else "You hold no focus, so your Magic Rating is 0."
        return [warning for warning in (no_focus, clash(self.spell)) if warning]

    @property
    def obstacle(self) -> Refusal | None:
        """Why the spell cannot be cast today, or None. If it cannot, its figures are only a "what if"."""
        name = self.sheet.character.name
        if unknown := unknown_components(self.sheet, self.spell):
            titles = joined((f"the {component.title}" for component in unknown), "or")
            return Refusal("component_not_known", f"{name} does not know {titles}.")
        if self.sheet.character.ranks[self.skill] < 1:
            return Refusal(
                "no_magic_rank", f"Casting needs Rank 1 in {MAGIC_SKILLS[self.skill].name}, and {name} has none."
            )
        return None


def _check_design(sheet: Sheet, design: Design, skill: str) -> Refusal | None:
    if design.potency > potency_limit(sheet):
        return Refusal("potency_cap", f"This table’s house rules cap Potency at {potency_limit(sheet)}.")
    allowed = damage_types(sheet, skill)
    if design.damage_type and design.damage_type not in allowed:
        names = joined((DAMAGE_TYPES[key].name for key in allowed), "or")
        at_rank = f"{MAGIC_SKILLS[skill].name} at Rank {sheet.character.ranks[skill]}"
        return Refusal("damage_type", f"{at_rank} deals {names} damage, not {DAMAGE_TYPES[design.damage_type].name}.")
    if design.spare_allies and shaping_difficulty(sheet) is None:
        return Refusal("no_shaping", "Sparing allies takes a Talent such as Arcane Shaping.")
    if design.spare_allies and not FORMS[design.form].area:
        return Refusal(
            "not_an_area", f"The {FORMS[design.form].title} covers no area, so there are no allies to spare."
        )
    return None


def what_if(sheet: Sheet, design: Design, moment: Circumstances | None = None) -> Quote | Refusal:
    """Work out a spell's figures, whether or not the caster knows its components."""
    skill, moment = design.skill or strongest_magic(sheet.character), moment or Circumstances()
    if refusal := check_spell(design) or _check_design(sheet, design, skill):
        return refusal
    effects = [EFFECTS[slug] for slug in design.effects]
    control = in_circumstances(sheet.control(skill, [each.key for each in effects]), moment.toggles, moment.advantage)
    if isinstance(control, Refusal):
        return control
    hurts = any(effect.rolls == "damage" for effect in effects)
    named = design.damage_type or MAGIC_SKILLS[skill].damage[0]
    damage_type = (subtypes_of(named) or [named])[0] if hurts else None
    choices = design.narrowed_to(design.effects)
    if isinstance(choices, Refusal):
        return choices
    return Quote(sheet, design.as_a(Spell), skill, damage_type, design.spare_allies, control, choices)


def quote(sheet: Sheet, design: Design, moment: Circumstances | None = None) -> Quote | Refusal:
    quoted = what_if(sheet, design, moment)
    return quoted if isinstance(quoted, Refusal) else quoted.obstacle or quoted
