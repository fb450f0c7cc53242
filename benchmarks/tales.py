"""Prints how often game-played heroes win Emberfall's chapter: `python -m benchmarks.tales [RUNS [DIFFICULTY...]]`."""

import random
import sys
from collections.abc import Sequence

from rules.emberfall.creation import READY_MADE, Founding, found
from rules.emberfall.definitions import MODES
from rules.emberfall.tales.offers import Offer
from rules.emberfall.tales.playing import play_through

CHAPTER = "the-bell-at-lowwater"


def wins(size: int, difficulty: str, seed: int) -> bool:
    """Play with random ready-made heroes and random choices. The companion is declined, to keep the party's size."""
    seeded = random.Random(seed)
    heroes = [READY_MADE[key].but(played_by="game") for key in seeded.sample(sorted(READY_MADE), size)]

    def pick(offers: Sequence[Offer]) -> Offer:
        return seeded.choice([offer for offer in offers if not (offer.choice and offer.choice.to == "tamsin")])

    party = found(Founding.model_validate({"heroes": heroes, "difficulty": difficulty}))
    return play_through(party, CHAPTER, lambda sides: seeded.randint(1, sides), pick).tales[CHAPTER].won


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 200
    for mode in sys.argv[2:] or MODES:
        rates = (sum(wins(size, mode, seed) for seed in range(runs)) / runs for size in (1, 2, 3))
        sys.stdout.write(f"| {mode.title()} | {' | '.join(f'{rate:.0%}' for rate in rates)} |\n")
