"""What things are worth, and what the merchant at hand asks and pays."""

from collections.abc import Mapping

from rules.emberfall.definitions import NUMBERS
from rules.emberfall.gear import GEAR, Item
from rules.emberfall.party import Party
from rules.frozen import frozen

# Our default: the name of each trade, and the kinds of thing that it stocks.
TRADES: Mapping[str, tuple[str, tuple[str, ...]]] = frozen(
    {
        "market": ("Market", ("drink", "weapon", "armor", "shield", "service")),
        "smith": ("Smith", ("weapon", "armor", "shield")),
        "apothecary": ("Apothecary", ("drink",)),
        "inn": ("Inn", ("service",)),
    }
)
# The percentage by which each kind of town moves prices.
TOWNS: Mapping[str, int] = frozen({"A trading hub": -10, "Off the road": 10, "Remote": 25, "The back of beyond": 50})
# Our default: 2d6 for the merchant's mood moves prices by this percentage for each pip away from 7.
MOOD_PER_PIP = 5
MOOD_DICE, MOOD_DIE = 2, 6
USUAL_MOOD = 7
MOST_MOOD = (MOOD_DICE * MOOD_DIE - USUAL_MOOD) * MOOD_PER_PIP


def stock(party: Party) -> list[Item]:
    return [item for kind in TRADES[party.merchant.trade][1] for item in GEAR.values() if item.kind == kind]


def value(party: Party, item: Item) -> int:
    return party.prices.get(item.key, item.price)


def asking_price(party: Party, item: Item) -> int:
    usual = value(party, item)
    return max(min(usual, 1), usual * (100 + party.merchant.drift) // 100)


def offer(party: Party, item: Item) -> int:
    return value(party, item) * (NUMBERS.fence_percent if party.merchant.fence else NUMBERS.sale_percent) // 100
