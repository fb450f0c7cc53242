"""Merges imported entries with those already in a library, so that importing again loses nothing."""

from collections.abc import Iterator, Mapping
from typing import Any

from compendium import library
from compendium.keys import key_for
from compendium.kinds import TALENT, Kind
from compendium.reading import ReadTalent
from compendium.suggestions import stated_modifiers
from rules.emberwatch.modifiers import Modifier
from rules.emberwatch.talents.prerequisites import from_words
from rules.emberwatch.talents.talent import Talent


class Keys:
    """Gives imported names their keys: that of the entry with the same name, or else a slug that is free."""

    def __init__(self, kind: Kind[Any], own: Mapping[str, Any]) -> None:
        # Whatever the user has renamed answers only to its new name.
        known = {**kind.starter, **kind.book, **own}
        self.by_name = {thing.name.casefold(): key for key, thing in (*known.items(), *own.items())}
        self.taken = set(known)

    def of(self, name: str) -> str:
        return self.by_name.get(name.casefold()) or key_for(name)

    def claim(self, name: str, proposed: str = "") -> str:
        """Return the key for a name, reserving a free one if the name is new.

        Two names can have one slug, as "Armored" and "Armored+" do. The second is numbered.
        """
        if name.casefold() not in self.by_name:
            self.by_name[name.casefold()] = key = library.free_key(proposed or name, self.taken)
            self.taken.add(key)
        return self.of(name)

    def prerequisite(self, words: str) -> str:
        return from_words(words, self.by_name, self.of)


def starter_under(read: ReadTalent, key: str) -> Talent | None:
    """Return the starter Talent that an imported one builds on, or None if it has a description of its own."""
    starter = TALENT.starter.get(key)
    return starter if starter and read.description in ("", starter.description) else None


def merged_talent(read: ReadTalent, base: Talent | None, keys: Keys) -> Talent:
    """Lay the imported parts over the `base` Talent. The rest, with its counters and choice, carries over."""
    parts = {part: getattr(read, part) for part in read.given}
    if "requires" in parts:
        parts["requires"] = tuple(dict.fromkeys(map(keys.prerequisite, read.requires)))
    talent = (base or Talent(key=keys.of(read.name), name=read.name)).but(name=read.name, **parts)
    if base and talent.description != base.description:
        talent = talent.but(modifiers=tuple(_following(talent)))
    return library.as_kept(talent)


def _following(talent: Talent) -> Iterator[Modifier]:
    """Yield the Talent's modifiers, with their amounts updated to those that its description states."""
    stated = stated_modifiers(talent.description) if talent.modifiers else []
    for modifier in talent.modifiers:
        now, twins = _about_the_same(modifier, stated), _about_the_same(modifier, talent.modifiers)
        yield modifier.but(amount=now[0].amount) if len(now) == len(twins) == 1 else modifier


def _about_the_same(modifier: Modifier, others: list[Modifier] | tuple[Modifier, ...]) -> list[Modifier]:
    return [each for each in others if (each.stat, each.target) == (modifier.stat, modifier.target)]


def unstated(before: Talent, after: Talent) -> list[Modifier]:
    """The modifiers that the old description stated and the new one does not."""
    if not after.modifiers or before.description == after.description:
        return []
    then, now = stated_modifiers(before.description), stated_modifiers(after.description)
    return [
        modifier
        for modifier in after.modifiers
        if _about_the_same(modifier, then)
        and modifier.amount not in [each.amount for each in _about_the_same(modifier, now)]
    ]
