"""The tables that a GM looks up in play."""

from rules.emberwatch.combat.attack_options import ATTACK_NUMBERS, BAND_FEET
from rules.emberwatch.combat.hits import COVER
from rules.emberwatch.definitions import read_data
from rules.emberwatch.dice.pools import ADVANTAGES, DIFFICULTIES
from rules.emberwatch.magic.components import RANGES
from rules.emberwatch.magic.spells import OBJECT_GRADES, object_difficulty
from rules.values import Value


class Band(Value):
    name: str
    reach: str


class CostGuide(Value):
    difficulty: int
    name: str
    examples: str


class Threshold(Value):
    low: int
    high: int | None = None
    material: str
    examples: str

    @property
    def usual(self) -> int:
        """The typical Threshold: the middle of the range, or its low end if it has no top."""
        return (self.low + self.high + 1) // 2 if self.high else self.low


class Reference(Value):
    difficulties: dict[str, int]
    advantages: dict[str, int]
    ranges: list[Band]
    dice_per_band: int
    # The Soak dice that each adds.
    cover: dict[str, int]
    costs: list[CostGuide]
    thresholds: list[Threshold]
    # The lowest and highest Difficulty, by resistance to change and then by intended state.
    object_resistance: dict[str, dict[str, tuple[int, int]]]


def _bands() -> list[Band]:
    bands, start = [Band(name="Self", reach="You alone"), Band(name="Touch", reach="The next Space")], 0
    for key, feet in BAND_FEET.items():
        bands.append(Band(name=RANGES[key].name, reach=f"{start + 1}–{feet} ft" if start else f"Up to {feet} ft"))
        start = feet
    return [*bands, Band(name="Sight", reach="As far as you can make out")]


REFERENCE = Reference(
    difficulties=dict(DIFFICULTIES),
    advantages=dict(ADVANTAGES),
    ranges=_bands(),
    dice_per_band=ATTACK_NUMBERS["dice_per_band"],
    cover={name: dice for dice, name in COVER.items()},
    object_resistance={
        resistance: {intent: object_difficulty(resistance, intent) for intent in OBJECT_GRADES}
        for resistance in OBJECT_GRADES
    },
    **read_data("reference"),
)
