"""HP, Soak and whether a character is on their feet."""

from typing import Literal, NamedTuple

from rules.emberwatch.character import Character
from rules.emberwatch.conditions import severity
from rules.emberwatch.figures import Figure
from rules.emberwatch.tables import PLAY
from rules.emberwatch.wounds import SoakSource

Status = Literal["up", "unconscious", "dying", "stable", "dead"]


class Gauge(NamedTuple):
    current: int
    maximum: Figure


def full_hp(character: Character) -> Figure:
    """The maximum before Exhaustion, which is also how far below zero death lies."""
    fortitude, level, each = character.ranks["fortitude"], character.level, PLAY.hp_per_point
    figure = Figure.of(f"Fortitude {fortitude} × {each}", fortitude * each)
    return figure.plus(f"Level {level} × {each}", level * each).with_bonuses(character.always("hp")).at_least(1)


def hp(character: Character) -> Gauge:
    maximum = full_hp(character)
    if severity(character.conditions, "exhausted"):
        maximum = maximum.brought_to(maximum.total // 2, "Exhausted")
    return Gauge(maximum.total - character.wounds.damage, maximum)


def status(character: Character) -> Status:
    if character.wounds.dead:
        return "dead"
    current = hp(character).current
    if current >= 0:
        return "up" if current else "unconscious"
    return "stable" if character.wounds.stable else "dying"


def soak(character: Character) -> Gauge:
    gear = [carried for carried in character.items if carried.in_use and carried.item.soak]
    maximum = Figure.of("Fortitude", character.ranks["fortitude"])
    for carried in gear:
        maximum = maximum.plus(carried.name, carried.item.soak)
    maximum = maximum.with_bonuses(character.always("soak")).plus("Temporary", character.wounds.temporary_soak)
    maximum = maximum.at_least(0)
    return Gauge(sum(_boxes_left(character, maximum.total).values()), maximum)


def boxes_left(character: Character) -> dict[SoakSource, int]:
    """Unspent boxes by source, in the order in which they are spent."""
    return _boxes_left(character, soak(character).maximum.total)


def _boxes_left(character: Character, total: int) -> dict[SoakSource, int]:
    def given_by(kind: str) -> int:
        return sum(carried.item.soak for carried in character.items if carried.in_use and carried.item.kind == kind)

    offered: dict[SoakSource, int] = {
        "temporary": character.wounds.temporary_soak,
        "shield": given_by("shield"),
        "armor": given_by("armor"),
        "body": total,
    }
    left = {}
    # A penalty lowers the total, and so comes off the body's boxes first.
    for source, boxes in offered.items():
        share = min(boxes, total)
        total -= share
        left[source] = max(0, share - character.wounds.soak_spent.get(source, 0))
    return left


def settle(character: Character) -> Character:
    """Stores death, whatever brought it, so that no later level or healing lifts it."""
    wounds = character.wounds
    if wounds.damage and not wounds.dead and hp(character).current <= -full_hp(character).total:
        return character.but(wounds=wounds.but(dead=True))
    return character
