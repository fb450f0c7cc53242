"""The typed modifiers that Talents, gear and Conditions all share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.emberwatch.definitions import (
    CORE_SKILLS,
    DAMAGE_TYPES,
    MAGIC_SKILLS,
    MARTIAL_SKILLS,
    DamageType,
    DamageTypeKey,
    Skill,
    listed,
    one_of,
)
from rules.frozen import FrozenDict, frozen
from rules.values import Line, Value, Whole

# As a target, stands for whatever was chosen when the Talent was taken.
CHOICE = "choice"


@dataclass(frozen=True)
class Stat:
    name: str
    # How a modifier reads, given its signed amount and its target's name.
    wording: str
    targets: Mapping[str, Skill | DamageType] = field(default_factory=FrozenDict)
    # What an empty target means. A stat with targets and no such word needs one.
    any_target: str = ""


STATS: Mapping[str, Stat] = frozen(
    {
        "hp": Stat("Maximum HP", "{amount} HP"),
        "soak": Stat("Soak boxes", "{amount} Soak"),
        "speed": Stat("Speed", "{amount} ft Speed"),
        "jumps": Stat("Jumps", "{amount} ft to jumps"),
        "swim": Stat("Swimming speed", "{amount} ft swimming"),
        "full_swim": Stat("Swims at full Speed", "Swims at full Speed"),
        "resistance": Stat("Resistance", "{amount} {target} Resistance", DAMAGE_TYPES),
        "skill_dice": Stat("Dice on a skill", "{amount}D on {target}", CORE_SKILLS, "any skill"),
        "skill_keep": Stat("Keep on a skill", "{amount} Keep on {target}", CORE_SKILLS, "any skill"),
        "attack_dice": Stat("Dice on an attack", "{amount}D on {target} attacks", MARTIAL_SKILLS, "all"),
        "attack_keep": Stat("Keep on an attack", "{amount} Keep on {target} attacks", MARTIAL_SKILLS, "all"),
        "control_dice": Stat("Dice on Control", "{amount}D on {target} Control Rolls", MAGIC_SKILLS, "all"),
        "control_keep": Stat("Keep on Control", "{amount} Keep on {target} Control Rolls", MAGIC_SKILLS, "all"),
        "resources_dice": Stat("Dice on Resources", "{amount}D on Resources"),
        "resources_keep": Stat("Keep on Resources", "{amount} Keep on Resources"),
        "actions": Stat("Actions", "{amount} Action a turn"),
        "reactions": Stat("Reactions", "{amount} Reaction a round"),
        "recovery_actions": Stat("Recovery Actions", "{amount} Recovery Action a Rest"),
        "spell_damage": Stat(
            "A damage type for a Magic skill", "{damage} damage with {target}", MAGIC_SKILLS, "any magic"
        ),
        "spell_shaping": Stat("Area spells spare allies", "Area spells can spare allies"),
        "spell_echo": Stat("Repeats a spell", "Can repeat last round's spell"),
    }
)


class Modifier(Value):
    stat: Annotated[str, one_of(STATS, "modifier"), listed(STATS)]
    amount: Annotated[Whole, Field(ge=-99, le=99)] = 1
    target: Line = ""
    # Empty when always on. Otherwise it is offered as a toggle, with these words.
    when: Line = ""
    # It lifts a figure no higher than this.
    cap: Annotated[Whole, Field(ge=1, le=99)] | None = None
    damage_type: DamageTypeKey | None = None

    @model_validator(mode="after")
    def _fits_its_stat(self) -> Self:
        stat = STATS[self.stat]
        if self.target and not (self.target in stat.targets or (stat.targets and self.target == CHOICE)):
            raise ValueError(f"“{stat.name}” cannot apply to {self.target!r}")
        if stat.targets and not (self.target or stat.any_target):
            raise ValueError(f"“{stat.name}” must say what it applies to")
        if (self.stat == "spell_damage") != (self.damage_type is not None):
            raise ValueError(f"a damage type goes with “{STATS['spell_damage'].name}”, and only with that")
        return self

    def given(self, choice: str | None) -> Self:
        return self.but(target=choice) if self.target == CHOICE else self

    @property
    def text(self) -> str:
        stat = STATS[self.stat]
        named = stat.targets.get(self.target)
        words = stat.wording.format(
            amount=f"{self.amount:+d}".replace("-", "−"),
            target=named.name if named else "chosen" if self.target else stat.any_target,
            damage=DAMAGE_TYPES[self.damage_type].name if self.damage_type else "",
        )
        return words + (f", to at most {self.cap}" if self.cap else "") + (f" ({self.when})" if self.when else "")


Modifiers = Annotated[tuple[Modifier, ...], Field(max_length=20)]


@dataclass(frozen=True)
class Bonus:
    """A modifier in force on a character, with the name of what gives it."""

    source: str
    modifier: Modifier
    # The key of the book's or starter Talent that gives it. Empty for homebrew and gear, which may share its name.
    talent: str = ""
