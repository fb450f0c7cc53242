"""A hero's derived numbers and abilities, worked out from their choices and the party's level."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.emberfall.d20 import dice_text
from rules.emberfall.definitions import GIFTS, NUMBERS, TALENTS, TIERS, Casting, Gift, Recharge
from rules.emberfall.fighting.state import Effect, EffectKind
from rules.emberfall.gear import FISTS, Item
from rules.emberfall.hero import Hero
from rules.emberfall.party import Party
from rules.emberfall.powers import Skill, Spell
from rules.values import refuse

# What a hero's Folk adds to one Stat.
FOLK_BONUS = 1
# How often a legend skill can be used before it has to recharge.
LEGEND_SKILL_USES = 1


@dataclass(frozen=True)
class Sum:
    """A figure with the parts that explain it."""

    parts: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, *parts: tuple[str, int]) -> "Sum":
        return cls(tuple(part for part in parts if part[1]))

    @property
    def total(self) -> int:
        return sum(amount for _, amount in self.parts)


@dataclass(frozen=True)
class Figures:
    party: Party
    hero: Hero

    def stats_at(self, level: int) -> dict[str, int]:
        stats: dict[str, int] = dict(self.hero.stats)
        main = self.hero.its_calling.stat
        stats[self.hero.its_folk.stat or main] += FOLK_BONUS
        stats[main] = min(NUMBERS.max_stat, stats[main] + level // 2)
        return stats

    @cached_property
    def stats(self) -> dict[str, int]:
        return self.stats_at(self.party.level)

    @cached_property
    def max_vitality(self) -> Sum:
        calling = self.hero.its_calling
        gained = sum(calling.per_level + self.stats_at(level)["might"] for level in range(2, self.party.level + 1))
        return Sum.of(
            (calling.name, calling.vitality), ("twice Might", 2 * self.stats_at(1)["might"]), ("levels", gained)
        )

    @property
    def vitality(self) -> int:
        # Undoing a level lowers the maximum, but never knocks anyone down.
        return max(1, self.max_vitality.total - self.hero.condition.damage) if self.hero.standing else 0

    @property
    def health(self) -> Fraction:
        return Fraction(self.vitality, self.max_vitality.total)

    @property
    def casting(self) -> Casting | None:
        casting = self.hero.its_calling.casting
        return casting if casting and self.party.level >= casting.unlocks["trick"] else None

    @cached_property
    def max_energy(self) -> Sum:
        if not self.casting:
            return Sum.of()
        doubled = (f"twice {self.casting.stat.title()}", 2 * self.power_stat)
        return Sum.of((self.hero.its_calling.name, self.casting.energy), doubled, ("level", self.party.level))

    @property
    def energy(self) -> int:
        return max(0, self.max_energy.total - self.hero.condition.energy_spent)

    @property
    def main_stat(self) -> int:
        return self.stats[self.hero.its_calling.stat]

    @property
    def power_stat(self) -> int:
        """The Stat for powers: the casting Stat or, for one who does not cast, the Calling's main Stat."""
        return self.stats[self.casting.stat] if self.casting else self.main_stat

    @property
    def spell_strike(self) -> int:
        return self.power_stat + NUMBERS.spell_strike

    @property
    def spell_difficulty(self) -> int:
        return NUMBERS.spell_difficulty + self.power_stat + self.party.level // 2

    @cached_property
    def guard(self) -> Sum:
        hero, grace = self.hero, self.stats["grace"]
        if hero.armor and hero.armor.grace_limit is not None:
            grace = min(grace, hero.armor.grace_limit)
        ally_down = any(other.down for other in self.party.members if other.id != hero.id)
        ward = self.effect("guard")
        return Sum.of(
            ("base", NUMBERS.base_guard),
            ("Grace", grace),
            ("Thick Hide", self.stats["might"] if self.has("thick-hide") and not hero.armor else 0),
            *((item.name, item.guard + item.bonus) for item in (hero.armor, hero.shield) if item),
            ("an ally Down", ally_down * sum(piece.guard_while_ally_down for piece in hero.legendary)),
            (ward.source, ward.amount) if ward else ("", 0),
        )

    @property
    def weapon(self) -> Item:
        return self.hero.weapon or FISTS

    @cached_property
    def strike(self) -> Sum:
        weapon = self.weapon
        training = self.hero.its_calling.training.get(weapon.weapon_class, 0) if self.hero.weapon else 0
        return Sum.of((weapon.stat.title(), self.stats[weapon.stat]), ("training", training), ("legend", weapon.bonus))

    @property
    def damage_bonus(self) -> int:
        furious = self.effect("fury") is not None and self.weapon.weapon_class != "ranged"
        return self.stats[self.weapon.stat] + self.weapon.bonus + NUMBERS.fury_damage * furious

    @property
    def damage(self) -> str:
        return dice_text(1, self.weapon.die, self.damage_bonus)

    def talent_bonus(self, talent: str) -> int:
        return self.stats[TALENTS[talent].stat] + NUMBERS.talent_bonus * self.hero.has_talent(talent)

    def effect(self, kind: EffectKind) -> Effect | None:
        return fight.effect(kind, self.hero.id) if (fight := self.party.fighting) else None

    @property
    def gifts(self) -> list[Gift]:
        """The Calling's Knacks and the Folk's trait, whether or not they work yet."""
        return [GIFTS[key] for key in (*self.hero.its_calling.knacks, self.hero.its_folk.trait)]

    def has(self, key: str) -> bool:
        gift = GIFTS[key]
        its_own = key in self.hero.its_calling.knacks or key == self.hero.its_folk.trait
        return its_own and self.party.level >= gift.level and (self.party.full_rules or not gift.story)

    def uses_left(self, key: str) -> int:
        """Count the uses left of a Knack, a trait or a skill."""
        if key in GIFTS:
            uses = GIFTS[key].uses_at(self.party.level) * self.has(key)
        else:
            uses = LEGEND_SKILL_USES * (key in self.hero.skills)
        return max(0, uses - self.hero.condition.used.get(key, 0))

    @property
    def lucky(self) -> bool:
        return self.uses_left("lucky") > 0

    def recharge(self, key: str) -> Recharge | None:
        source = GIFTS.get(key) or self.party.skills.get(key)
        return source.recharge if source else None

    def require_gift(self, key: str) -> None:
        gift = GIFTS[key]
        if gift not in self.gifts:
            refuse("not_theirs", f"{self.hero.name} does not have {gift.name}.")
        if self.party.level < gift.level:
            refuse("level", f"{gift.name} comes at level {gift.level}.")
        if not self.has(key):
            refuse("chapters", f"The written chapters leave {gift.name} to the story.")
        if gift.uses:
            self.require_use(key, gift.name)

    def require_use(self, key: str, name: str) -> None:
        if not self.uses_left(key):
            rest = "a breather" if self.recharge(key) == "breather" else "a full rest"
            refuse("spent", f"{name} is spent until {rest}.")

    def spell_barrier(self, spell: Spell) -> str:
        """Say why this hero cannot have the spell, or return ""."""
        calling = self.hero.its_calling
        if not calling.casting or calling.key not in spell.casters:
            return f"{spell.name} is not a spell for {calling.name}s."
        if self.party.level < (level := calling.casting.unlocks[spell.tier]):
            return f"{calling.name}s reach {TIERS[spell.tier].name} spells at level {level}."
        return ""

    @cached_property
    def spells_in_reach(self) -> dict[str, Spell]:
        return {key: spell for key, spell in self.party.spells.items() if not self.spell_barrier(spell)}

    @cached_property
    def spells(self) -> dict[str, Spell]:
        if self.casting and self.casting.known is None:
            return self.spells_in_reach
        return {key: spell for key, spell in self.spells_in_reach.items() if key in self.hero.spells}

    @property
    def spell_picks(self) -> int:
        if not self.casting or self.casting.known is None:
            return 0
        return max(0, self.casting.known + self.party.level - self.casting.unlocks["trick"] - len(self.hero.spells))

    @property
    def talent_picks(self) -> int:
        return max(0, self.party.switches.talents - len(self.hero.talents))

    @property
    def skills(self) -> dict[str, Skill]:
        return {key: skill for key, skill in self.party.skills.items() if key in self.hero.skills}

    @property
    def forbidden_gear(self) -> list[str]:
        calling = self.hero.its_calling
        return [
            f"{calling.name}s are not trained for the {item.name}."
            for item in self.hero.gear
            if item.weight and item.weight not in calling.wears
        ]

    @property
    def warnings(self) -> list[str]:
        armor, might = self.hero.armor, self.stats["might"]
        if armor and armor.might > might:
            return [*self.forbidden_gear, f"The {armor.name} needs Might {armor.might}, and this hero has {might}."]
        return self.forbidden_gear


def figures_of(party: Party) -> list[Figures]:
    return [Figures(party, hero) for hero in party.members]


def at_each_level(party: Party, hero: Hero) -> list[Figures]:
    """A hero's figures as they would be at each level, from the first to the last."""
    return [Figures(party.but(xp=step * NUMBERS.xp_per_level), hero) for step in range(NUMBERS.max_level)]


def worst_off(party: Party) -> Figures:
    return min((Figures(party, hero) for hero in party.living), key=lambda figures: figures.health)
