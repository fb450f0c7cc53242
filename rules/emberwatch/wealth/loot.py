"""Loot: an Asset or a piece of gear that nobody holds yet."""

from rules.emberwatch.book import Book
from rules.emberwatch.wealth.assets import Tags
from rules.emberwatch.wealth.items import Item
from rules.values import Line, Name, Value, refuse


class Treasure(Value):
    """An Asset or, with its own copy of an `item`, gear."""

    name: Name
    tags: Tags = ()
    item: Item | None = None


class WantedGear(Value):
    # The key or the name of gear in the book or a library.
    gear: Line

    def found_in(self, book: Book) -> Treasure:
        named = (each for each in book.items.values() if each.name.casefold() == self.gear.casefold())
        item = book.items.get(self.gear) or next(named, None)
        if item is None:
            refuse("unknown_gear", f"There is no gear called “{self.gear}” at this table.")
        return Treasure(name=item.name, item=item)
