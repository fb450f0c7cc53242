"""A character as a Creature: HP, Soak and whether they are on their feet."""

from functools import lru_cache
from typing import NamedTuple

from rules.emberwatch.character import Character
from rules.emberwatch.combat.creatures import Creature, Gauge
from rules.emberwatch.definitions import PLAY, SIZES
from rules.emberwatch.figures import Figure
from rules.emberwatch.modifiers import Bonus
from rules.emberwatch.talents.counters import is_used_up
from rules.emberwatch.talents.effects import effects_of

BODILY_STATS = frozenset({"hp", "soak", "speed", "resistance"})


class _Itself(NamedTuple):
    """A cache key for one Character object. Comparing two by value would cost more than it saved."""

    character: Character

    def __hash__(self) -> int:
        return id(self.character)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Itself) and other.character is self.character


def creature_of(character: Character) -> Creature:
    return _creature_of(_Itself(character))


# Deciding, applying and showing one hit each ask for the same character's.
@lru_cache(maxsize=8)
def _creature_of(key: _Itself) -> Creature:
    character = key.character
    bonuses = list((character.but(conditions=()) if character.conditions else character).bonuses(BODILY_STATS))

    def always(stat: str) -> list[Bonus]:
        return [bonus for bonus in bonuses if bonus.modifier.stat == stat and not bonus.modifier.when]

    fortitude, level, each = character.ranks["fortitude"], character.level, PLAY.hp_per_point
    hp = Figure.of(f"Fortitude ({fortitude} × {each})", fortitude * each)
    hp = hp.plus(f"Level ({level} × {each})", level * each)
    soak, size = Figure.of("Fortitude", fortitude), SIZES[character.size]
    gear_soak: dict[str, int] = {}
    gear_ids: dict[str, int] = {}
    for carried in character.items:
        if carried.in_use and carried.item.soak:
            soak = soak.plus(carried.name, carried.item.soak)
            gear_soak[carried.item.kind] = gear_soak.get(carried.item.kind, 0) + carried.item.soak
            gear_ids[carried.item.kind] = carried.id
    return Creature(
        character.name,
        full_hp=hp.with_bonuses(always("hp")).at_least(1),
        full_soak=soak.with_bonuses(always("soak")),
        full_speed=Figure.of(size.name, size.speed).with_bonuses(always("speed")).at_least(0),
        wounds=character.wounds,
        conditions=character.conditions,
        resistances=[bonus for bonus in bonuses if bonus.modifier.stat == "resistance"],
        gear_soak=gear_soak,
        gear_ids=gear_ids,
        stays_up=any(
            effects_of(taken.talent).stays_up and not is_used_up(character, taken.talent.key)
            for taken in character.talents
        ),
    )


def hp(character: Character) -> Gauge:
    return creature_of(character).hp


def left_as(character: Character, creature: Creature) -> Character:
    return character.but(wounds=creature.wounds, conditions=creature.conditions)


def settle(character: Character) -> Character:
    wounds = character.wounds
    return left_as(character, creature_of(character).settled()) if wounds.damage and not wounds.dead else character
