"""A character as a Creature: HP, Soak and whether they are on their feet."""

from dataclasses import replace
from functools import lru_cache

from rules.emberwatch.character import Character
from rules.emberwatch.combat.creatures import Creature, Gauge
from rules.emberwatch.definitions import PLAY, SIZES
from rules.emberwatch.figures import Figure
from rules.emberwatch.modifiers import Bonus
from rules.emberwatch.talents.counters import is_used_up
from rules.emberwatch.talents.effects import effects_of

BODILY_STATS = frozenset({"hp", "soak", "speed", "resistance"})


class _Unhurt:
    """A cache key for all of a Character but wounds and Conditions.

    It compares the other fields by identity, since by value would cost more than it saved.
    """

    def __init__(self, character: Character) -> None:
        self.character = character
        self.parts = tuple(id(part) for name, part in vars(character).items() if name not in ("wounds", "conditions"))

    def __hash__(self) -> int:
        return hash(self.parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Unhurt) and other.parts == self.parts


def creature_of(character: Character) -> Creature:
    creature = _creature_of(_Unhurt(character))
    if creature.wounds is character.wounds and creature.conditions is character.conditions:
        return creature
    return replace(creature, wounds=character.wounds, conditions=character.conditions)


# Cached, as deciding, applying and showing one hit each need the same Creature, as does each line of a replay.
@lru_cache(maxsize=8)
def _creature_of(key: _Unhurt) -> Creature:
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
