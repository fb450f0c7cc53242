"""The builder's example roll, which teaches Roll, Surge and Keep. Its faces are in the URL; nothing is stored."""

from typing import NamedTuple

from common.randomness import system_dice
from rules.emberwatch.definitions import GROWTH
from rules.emberwatch.dice.pools import SIDES, Die, Pool, Rolled, parse_faces, read, roll
from rules.values import Refusal

RANK, INSTINCT = 3, 2
POOL = Pool(dice=RANK + INSTINCT, keep=GROWTH.base_keep)
FIRST_ROLL = Rolled(faces=(4, 2, 5, 1, 3), keep=POOL.keep)


class Lesson(NamedTuple):
    rank: int
    instinct: int
    rolled: Rolled
    # The dice in the order rolled, each with the faces to show once a tap has turned it.
    dice: list[tuple[Die, str]]


def fresh_faces() -> str:
    return "".join(map(str, roll(POOL, system_dice).faces))


def lesson(typed: str) -> Lesson:
    faces = parse_faces(typed)
    rolled = faces if isinstance(faces, Refusal) else read(POOL, faces)
    if isinstance(rolled, Refusal):
        rolled = FIRST_ROLL

    def turned(at: int) -> str:
        return "".join(str(face % SIDES + 1 if place == at else face) for place, face in enumerate(rolled.faces))

    highest_first = sorted(range(POOL.dice), key=lambda at: -rolled.faces[at])
    dice = [(die, turned(at)) for at, die in sorted(zip(highest_first, rolled.dice, strict=True))]
    return Lesson(RANK, INSTINCT, rolled, dice)
