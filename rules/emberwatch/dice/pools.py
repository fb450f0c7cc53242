"""Dice pools: Roll, Surge and Keep, plain sums, and whether a total succeeds."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from rules.emberwatch.definitions import read_data
from rules.frozen import frozen
from rules.values import Dice, Refusal, Value, Whole
from rules.words import counted

SIDES = 6
MAX_DICE = 60
MAX_SERIES = 15
SAVAGE_BONUS = 2

DICE_TABLES = read_data("dice")
DIFFICULTIES: Mapping[str, int] = DICE_TABLES["difficulties"]
ADVANTAGES: Mapping[str, int] = DICE_TABLES["advantages"]
MIN_ADVANTAGE, MAX_ADVANTAGE = min(ADVANTAGES.values()), max(ADVANTAGES.values())
# A helper gives one of the grades of Advantage.
ASSISTANCE: Mapping[int, str] = frozen({dice: name.split()[0] for name, dice in ADVANTAGES.items() if dice > 0})

Face = Annotated[Whole, Field(ge=1, le=SIDES)]
PoolSize = Annotated[Whole, Field(ge=1, le=MAX_DICE)]
Total = Annotated[Whole, Field(ge=0, le=999)]
SeriesLength = Annotated[Whole, Field(ge=1, le=MAX_SERIES)]
Keep = Annotated[Whole, Field(ge=1, le=MAX_DICE)]


class Pool(Value):
    """Dice about to be rolled. With no Keep they are summed, and nothing Surges."""

    dice: PoolSize
    keep: Keep | None = None
    savage: bool = False
    halved: bool = False

    def __str__(self) -> str:
        size = f"{self.dice}D" if self.keep is None else f"{self.dice}k{self.keep}"
        return size + " Savage" * self.savage + ", halved" * self.halved


class Die(NamedTuple):
    face: int
    kept: bool
    surged: bool


class Rolled(Value):
    """Rolled dice: their faces, and the Keep and other rules that make a total of them."""

    faces: tuple[Face, ...]
    keep: Keep | None = None
    savage: bool = False
    halved: bool = False

    @property
    def surges(self) -> int:
        return 0 if self.keep is None else self.faces.count(SIDES)

    @property
    def kept(self) -> tuple[int, ...]:
        highest_first = tuple(sorted(self.faces, reverse=True))
        return highest_first if self.keep is None else highest_first[: self.keep + self.surges]

    @property
    def dice(self) -> tuple[Die, ...]:
        """Each die, marked as kept or surged, highest first."""
        kept, surges = len(self.kept), self.surges
        faces = enumerate(sorted(self.faces, reverse=True))
        return tuple(Die(face, kept=place < kept, surged=place < surges) for place, face in faces)

    @property
    def savage_bonus(self) -> int:
        return SAVAGE_BONUS * self.faces.count(SIDES) if self.savage else 0

    @property
    def total(self) -> int:
        whole = sum(self.kept) + self.savage_bonus
        return whole // 2 if self.halved else whole

    @property
    def arithmetic(self) -> str:
        text = " + ".join(map(str, self.kept)) or "0"
        if self.savage_bonus:
            text += f" + {self.savage_bonus} Savage"
        return f"half of ({text}) = {self.total}" if self.halved else f"{text} = {self.total}"


def check_pool_size(dice: int) -> Refusal | None:
    if dice > MAX_DICE:
        return Refusal("too_many_dice", f"That pool has {dice} dice, and the most that can be rolled is {MAX_DICE}.")
    return None


def roll_sum(count: int, dice: Dice) -> Rolled:
    """Roll dice that are simply summed, as Soak and Vulnerable dice are. `count` may be 0."""
    return Rolled(faces=tuple(dice(SIDES) for _ in range(count)))


def roll(pool: Pool, dice: Dice) -> Rolled:
    return roll_sum(pool.dice, dice).but(keep=pool.keep, savage=pool.savage, halved=pool.halved)


def read(pool: Pool, faces: Sequence[int]) -> Rolled | Refusal:
    """Read the faces of real dice as a roll of this pool, or refuse if they do not fit it."""
    for face in faces:
        if not 1 <= face <= SIDES:
            return Refusal("bad_faces", f"A die shows 1 to {SIDES}, so {face} cannot be one of the faces.")
    if len(faces) != pool.dice:
        wanted = counted(pool.dice, "die", "dice")
        return Refusal("bad_faces", f"This pool has {wanted} and you gave {len(faces)}: give one face for each.")
    return Rolled(faces=tuple(faces), keep=pool.keep, savage=pool.savage, halved=pool.halved)


def roll_or_read(pool: Pool, faces: Sequence[int], dice: Dice) -> Rolled | Refusal:
    return read(pool, faces) if faces else roll(pool, dice)


def parse_faces(text: str) -> tuple[int, ...] | Refusal:
    """Parse typed faces. Every face is one digit, so "6 4 4", "6,4,4" and a keypad's "644" all mean the same."""
    digits = re.sub(r"[\s,;.+/]", "", text)
    if stray := re.search(f"[^1-{SIDES}]", digits):
        return Refusal("bad_faces", f"Faces are digits from 1 to {SIDES}, such as 6 4 4 3, but {stray[0]!r} is not.")
    return tuple(map(int, digits))


def _typed_as_a_line(faces: object) -> object:
    """Parse faces that a form sent as text in one field."""
    if not (isinstance(faces, list) and all(isinstance(line, str) for line in faces)):
        return faces
    parsed = parse_faces(" ".join(faces))
    if isinstance(parsed, Refusal):
        raise ValueError(parsed.message[0].lower() + parsed.message[1:])
    return parsed


# Real dice. `read` checks them, since it can say more about a wrong face than a schema can.
Faces = Annotated[
    tuple[Annotated[Whole, Field(ge=-999, le=999)], ...], Field(max_length=MAX_DICE), BeforeValidator(_typed_as_a_line)
]


def net_advantage(*dice: int) -> int:
    """Sum the dice from circumstances, Assistance and burned Assets, within the limits on Advantage."""
    return max(MIN_ADVANTAGE, min(MAX_ADVANTAGE, sum(dice)))


def wins(total: int, opposing: int, *, defending: bool) -> bool:
    return total > opposing or (total == opposing and defending)


class Attempt(Value):
    """One roll and what it had to beat: a Difficulty, an opponent's total, or nothing that was stated."""

    rolled: Rolled
    difficulty: Whole | None = None
    opposing: Whole | None = None
    # The dice behind `opposing`, if they were rolled along with these.
    opponent: Rolled | None = None
    defending: bool = False

    @property
    def succeeded(self) -> bool | None:
        if self.opposing is not None:
            return wins(self.rolled.total, self.opposing, defending=self.defending)
        return None if self.difficulty is None else self.rolled.total >= self.difficulty


class Series(Value):
    """An extended roll: the best of `length` attempts. A single roll is a series of one."""

    length: SeriesLength = 1
    attempts: tuple[Attempt, ...] = ()

    @property
    def won(self) -> int:
        return sum(attempt.succeeded is True for attempt in self.attempts)

    @property
    def lost(self) -> int:
        return sum(attempt.succeeded is False for attempt in self.attempts)

    @property
    def outcome(self) -> Literal["won", "lost", "tied"] | None:
        if 2 * self.won > self.length:
            return "won"
        if 2 * self.lost > self.length:
            return "lost"
        return "tied" if self.won + self.lost == self.length else None

    @property
    def finished(self) -> bool:
        return self.outcome is not None or len(self.attempts) == self.length

    def then(self, attempt: Attempt) -> "Series":
        return self.but(attempts=(*self.attempts, attempt))
