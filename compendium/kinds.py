"""The two kinds of entry, Talents and gear, and the little that differs in how they are stored and found."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from compendium.keys import folded
from rules import formats
from rules.emberwatch.talents.starter import STARTER_TALENTS
from rules.emberwatch.talents.talent import TALENTS, Talent
from rules.emberwatch.wealth.items import ITEMS, Item

Thing = TypeVar("Thing", Talent, Item)


@dataclass(frozen=True, eq=False)
class Kind(Generic[Thing]):
    # As it appears in addresses.
    key: str
    noun: str
    title: str
    value: type[Thing]
    book: Mapping[str, Thing]
    starter: Mapping[str, Thing]

    @property
    def format_name(self) -> str:
        return f"homebrew {self.noun}"

    def read(self, data: Any, version: int) -> Thing:
        """A homebrew entry from its stored JSON, which is upgraded from `version`."""
        return self.value.model_validate(formats.upgrade(self.format_name, data, version))


TALENT = Kind("talents", "Talent", "Talents", Talent, TALENTS, STARTER_TALENTS)
GEAR = Kind("gear", "item", "Gear", Item, ITEMS, {})
KINDS: Mapping[str, Kind[Any]] = {kind.key: kind for kind in (TALENT, GEAR)}


class Card(NamedTuple):
    """A summary of an entry: only what sorting, filters and the prerequisite tree need."""

    key: str
    name: str
    sort_name: str
    source: str
    # For gear, its kind and what it is used with.
    types: list[str]
    tags: list[str]
    requires: list[str]
    suits: list[str]
    max_times: int
    cost: int


def card_for(thing: Talent | Item) -> Card:
    common = thing.key, thing.name, folded(thing.name), thing.source
    if isinstance(thing, Talent):
        return Card(*common, [*thing.types], [*thing.tags], [*thing.requires], [*thing.suits], thing.max_times, 0)
    types = [thing.kind, *filter(None, [thing.skill, "focus" if thing.is_focus else None])]
    tags = [name for name in thing.tag_names if not name.startswith("Range ")]
    return Card(*common, types, tags, [], [], 1, thing.cost)


def searchable_text(thing: Talent | Item) -> str:
    """Return the folded text that a search matches.

    Hidden properties are left out, or a search would give them away.
    """
    card = card_for(thing)
    words = [thing.name, thing.description, *card.types, *card.tags, *card.suits]
    return folded("\n".join(words + [modifier.text for modifier in thing.modifiers]))
