"""Importing a file into a user's library: first a plan of what would change, then the save."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, Literal

from django.db import transaction

from accounts.models import User
from common import limits
from compendium import library
from compendium.keys import key_for, name_from
from compendium.kinds import GEAR, TALENT, Kind, Thing
from compendium.packs import read_pack
from compendium.reading import ReadTalent, Remark, read_talents
from compendium.suggestions import suggest_modifiers
from rules.emberwatch.growth.differences import Difference, differences
from rules.emberwatch.modifiers import Modifier
from rules.emberwatch.talents.talent import Talent
from rules.emberwatch.wealth.items import Item
from rules.values import refuse

Format = Literal["text", "csv", "xlsx", "pack"]
# Given a Talent's key and the position of one of its suggestions.
Accepts = Callable[[str, int], bool]
MAX_MODIFIERS = 20


@dataclass(frozen=True)
class Incoming(Generic[Thing]):
    entry: Thing
    existing: Thing | None
    # The names of its prerequisites, as the file spells them.
    requires: tuple[str, ...] = ()
    suggestions: tuple[Modifier, ...] = ()

    @cached_property
    def differences(self) -> list[Difference]:
        return differences(self.existing, self.entry) if self.existing and self.existing != self.entry else []

    @property
    def status(self) -> Literal["new", "changed", "same"]:
        return "new" if self.existing is None else "same" if self.existing == self.entry else "changed"


@dataclass
class Plan:
    talents: list[Incoming[Talent]] = field(default_factory=list)
    gear: list[Incoming[Item]] = field(default_factory=list)
    unplaced: list[Remark] = field(default_factory=list)
    doubts: list[Remark] = field(default_factory=list)

    @property
    def counts(self) -> dict[str, int]:
        found = Counter([each.status for each in self.talents] + [each.status for each in self.gear])
        return {"new": found["new"], "changed": found["changed"], "same": found["same"]}


def check_size(size: int, format: Format) -> None:
    (limits.PACK if format == "pack" else limits.TALENTS_FILE).check(size)


def plan_import(owner: User, data: bytes, format: Format) -> Plan:
    """Work out what importing a file would change. It saves nothing, and refuses whatever `run_import` would."""
    check_size(len(data), format)
    plan = _plan_pack(owner, data) if format == "pack" else _plan_list(owner, data, format)
    if not (plan.talents or plan.gear):
        first = plan.unplaced[:1]
        why = "".join(f" {remark.place}: {remark.reason}" for remark in first)
        refuse("nothing_read", f"No Talent could be read. Each needs a name, and a line of types or of tags.{why}")
    library.check(owner, TALENT, [each.entry for each in plan.talents])
    library.check(owner, GEAR, [each.entry for each in plan.gear])
    return plan


def run_import(owner: User, data: bytes, format: Format, accepts: Accepts) -> Plan:
    # Read before the lock is taken, so that a long file holds up nobody else's writes.
    plan = plan_import(owner, data, format)
    talents = []
    for each in plan.talents:
        accepted = [modifier for at, modifier in enumerate(each.suggestions) if accepts(each.entry.key, at)]
        if accepted or each.status != "same":
            talents.append(each.entry.but(modifiers=(*each.entry.modifiers, *accepted)))
    with transaction.atomic():
        library.lock(owner)
        library.store(owner, TALENT, talents)
        library.store(owner, GEAR, [each.entry for each in plan.gear if each.status != "same"])
    return plan


class _Keys:
    """Assigns keys to imported names: that of the existing entry with the name, or else the name's slug."""

    def __init__(self, own: Mapping[str, Talent] | Mapping[str, Item]) -> None:
        self._by_name = {thing.name.casefold(): key for key, thing in own.items()}
        self._own = own
        self._given: dict[str, str] = {}

    def of(self, name: str, proposed: str = "") -> str:
        return self._by_name.get(name.casefold()) or key_for(proposed or name)

    def claim(self, name: str, proposed: str = "") -> str:
        """Reserve a key for a name.

        Two names can have one slug, as "Armored" and "Armored+" do; the second is numbered.
        """
        key = self.of(name, proposed)
        if key in self._given:
            key = library.free_key(key, self._own.keys() | self._given.keys())
        self._given[key], self._by_name[name.casefold()] = name, key
        return key

    def claim_all(self, names: Mapping[str, str]) -> dict[str, str]:
        """Reserve keys for many names, given a proposed key for each. Names already in the library keep theirs."""
        known_first = sorted(names, key=lambda name: name.casefold() not in self._by_name)
        return {name: self.claim(name, names[name]) for name in known_first}


def _plan_list(owner: User, data: bytes, format: Literal["text", "csv", "xlsx"]) -> Plan:
    reading = read_talents(data, format)
    own = library.own_entries(owner, TALENT)
    keys = _Keys(own)
    claimed = keys.claim_all({read.name: "" for read in reading.talents})
    known = {*TALENT.book, *TALENT.starter, *own, *claimed.values()}
    plan = Plan(unplaced=reading.unplaced, doubts=reading.doubts)
    for read in reading.talents:
        key = claimed[read.name]
        talent = _merged(read, key, own.get(key) or TALENT.book.get(key), keys)
        suggestions = tuple(suggest_modifiers(talent))[: MAX_MODIFIERS - len(talent.modifiers)]
        plan.talents.append(Incoming(talent, own.get(key), read.requires, suggestions))
        for name in read.requires:
            if keys.of(name) not in known:
                reason = f"It needs {name}, which is not in this list or your library, so it cannot be taken yet."
                plan.doubts.append(Remark(read.place, read.name, reason))
    return plan


def _merged(read: ReadTalent, key: str, base: Talent | None, keys: _Keys) -> Talent:
    """Build a Talent from one read from a list.

    A list holds words only, so modifiers and counters carry over from the library's version, or the book's.
    """
    return (base or Talent(key=key, name=read.name)).but(
        name=read.name,
        source="homebrew",
        types=read.types,
        description=read.description,
        tags=read.tags,
        requires=tuple(dict.fromkeys(map(keys.of, read.requires))),
    )


def _plan_pack(owner: User, data: bytes) -> Plan:
    pack = read_pack(data)
    return Plan(_from_pack(owner, TALENT, pack.talents), _from_pack(owner, GEAR, pack.gear))


def _from_pack(owner: User, kind: Kind[Thing], things: tuple[Thing, ...]) -> list[Incoming[Thing]]:
    for name, times in Counter(thing.name.casefold() for thing in things).items():
        if times > 1:
            refuse("repeated", f"The pack has more than one {kind.noun} called “{name}”. Remove or rename one.")
    own = library.own_entries(owner, kind)
    claimed = _Keys(own).claim_all({thing.name: thing.key for thing in things})
    moved, names = {thing.key: claimed[thing.name] for thing in things}, {thing.key: thing.name for thing in things}
    incoming = []
    for thing in things:
        entry = thing.but(key=claimed[thing.name], source="homebrew")
        requires: tuple[str, ...] = ()
        if isinstance(thing, Talent):
            entry = entry.but(requires=tuple(moved.get(key, key) for key in thing.requires))
            requires = tuple(names.get(key) or name_from(key) for key in thing.requires)
        incoming.append(Incoming(entry, own.get(entry.key), requires))
    return incoming
