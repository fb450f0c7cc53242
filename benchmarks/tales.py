"""Plays Emberfall's chapter with game-played heroes, and prints how often they win it and how long it is."""

import argparse
import random
from statistics import mean

from benchmarks.timing import print_table
from rules.emberfall.creation import READY_MADE, Founding, found
from rules.emberfall.definitions import MODES
from rules.emberfall.tales.checking import TALES
from rules.emberfall.tales.playing import play_through

CHAPTER = "the-bell-at-lowwater"
SIZES = {1: "One hero", 2: "Two", 3: "Three"}


def played(size, difficulty, seed):
    """Play with random ready-made heroes and random choices. The companion is declined, to keep the party's size."""
    seeded = random.Random(seed)
    heroes = [READY_MADE[key].but(played_by="game") for key in seeded.sample(sorted(READY_MADE), size)]

    def pick(offers):
        return seeded.choice([offer for offer in offers if not (offer.choice and offer.choice.gives.companion)])

    party = found(Founding.model_validate({"heroes": heroes, "difficulty": difficulty}))
    return play_through(party, CHAPTER, lambda sides: seeded.randint(1, sides), pick)


def words_read(party):
    scenes = (TALES[CHAPTER].scenes[key] for key in party.tale.place.seen)
    return sum(len(text.split()) for scene in scenes for text in (scene.text, *(each.label for each in scene.choices)))


def measure(runs, modes):
    wins, everyone = [], []
    for mode in modes:
        by_size = [[played(size, mode, seed) for seed in range(runs)] for size in SIZES]
        wins.append([mode.title(), *(f"{mean(p.tales[CHAPTER].won for p in parties):.0%}" for parties in by_size)])
        everyone += (party for parties in by_size for party in parties)
    print_table(["Difficulty", *SIZES.values()], wins)
    steps, words = mean(party.tale.place.step for party in everyone), mean(map(words_read, everyone))
    fights = mean(party.fight.number for party in everyone)
    print(f"A play has {steps:.0f} choices, {words:,.0f} words and {fights:.1f} fights, on average.")


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("runs", type=int, nargs="?", default=200)
    arguments.add_argument("difficulty", nargs="*", default=list(MODES))
    options = arguments.parse_args()
    measure(options.runs, options.difficulty)
