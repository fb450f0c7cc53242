"""The demo's prepared encounters."""

from accounts.models import User
from encounters import preparing
from rules.emberwatch.book import Book
from rules.emberwatch.combat.bestiary import BESTIARY
from rules.emberwatch.combat.prepared import Plan
from rules.emberwatch.wealth.loot import Treasure, WantedGear

LEVEL = 3


def prepare_encounters(gm: User, campaign_id: str) -> None:
    def prepare(name: str, notes: str, enemies: dict[str, int], *loot: Treasure) -> None:
        squads = tuple(BESTIARY[key].squad(LEVEL, count) for key, count in enemies.items())
        preparing.create(gm, campaign_id, Plan(name=name, notes=notes, enemies=squads, loot=loot))

    prepare(
        "Toll at the ford",
        "They would rather be paid. The newts run as soon as the otter drops.",
        {"otter-reaver": 1, "mudlark-newt": 4},
        Treasure(name="A week of tolls in a wet sack"),
    )
    prepare(
        "Lights in the reeds",
        "The wisps lead the party off the causeway, to where the witch is waiting.",
        {"toad-hedge-witch": 1, "lantern-wisp": 3},
        WantedGear(gear="wand").found_in(Book()),
    )
    prepare(
        "What lives under the weir",
        "She surfaces when the last lamp goes out. Leave the party a way to run.",
        {"mother-pike": 1, "fen-leech": 2},
        Treasure(name="The lamplighter’s silver key"),
    )
