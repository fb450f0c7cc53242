"""A character's own Talents, and the updates on offer for them and for their gear."""

from dataclasses import dataclass

from compendium.books import SearchableBook
from rules.emberwatch.actions.updates import item_update, needs_new_choice, talent_update
from rules.emberwatch.character import Character
from rules.emberwatch.growth.differences import Difference, differences
from rules.emberwatch.talents.counters import Track, may_rechoose, tracks
from rules.emberwatch.talents.talent import TakenTalent, Talent
from rules.emberwatch.wealth.items import Item


@dataclass(frozen=True)
class Held:
    """A Talent that a character has: all its copies with the same choice, shown as one."""

    taken: TakenTalent
    times: int
    tracks: list[Track]
    may_rechoose: bool

    @property
    def talent(self) -> Talent:
        """The Talent, with the player's choice filled in as its modifiers' target."""
        talent = self.taken.talent
        return talent.but(modifiers=tuple(modifier.given(self.taken.choice) for modifier in talent.modifiers))


@dataclass(frozen=True)
class Update:
    name: str
    offered: Talent | Item
    differences: list[Difference]
    # The action that accepts it.
    action: dict[str, str | int]
    needs_choice: bool = False


def held_talents(character: Character) -> list[Held]:
    copies: dict[tuple[str, str | None], list[TakenTalent]] = {}
    for taken in character.talents:
        copies.setdefault((taken.talent.key, taken.choice), []).append(taken)
    held, seen = [], set()
    for (key, _), same in copies.items():
        # A Talent's counters are shared by its copies, and so show once.
        held.append(
            Held(same[-1], len(same), [] if key in seen else tracks(character, key), may_rechoose(character, key))
        )
        seen.add(key)
    return held


def offered_updates(character: Character, book: SearchableBook) -> list[Update]:
    book.talents.load(taken.talent.key for taken in character.talents)
    book.items.load(carried.item.key for carried in character.items)
    updates = {}
    for taken in character.talents:
        if talent := talent_update(taken.talent, book):
            copies = (each for each in character.talents if each.talent.key == talent.key)
            updates[talent.key] = Update(
                taken.talent.name,
                talent,
                differences(taken.talent, talent),
                {"type": "update_talent", "talent": talent.key},
                needs_choice=any(needs_new_choice(each, talent) for each in copies),
            )
    for_gear = [
        Update(carried.name, item, differences(carried.item, item), {"type": "update_item", "item": carried.id})
        for carried in character.items
        if (item := item_update(carried.item, book))
    ]
    return [*updates.values(), *for_gear]
