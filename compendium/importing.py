"""Importing a file into a user's library: first a plan of what would change, then the save."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, Literal

from django.db import transaction

from accounts.models import User
from common import limits
from common.files import refuse_other_files
from compendium import library, undoing
from compendium.keys import name_from
from compendium.kinds import GEAR, TALENT, Kind, Thing
from compendium.merging import Keys, merged_talent, starter_under, unstated
from compendium.packs import read_pack
from compendium.reading import Options, Reading, ReadTalent, Remark, read_talents
from compendium.reading.columns import UnclearColumns
from compendium.reading.result import AS_IT_IS
from compendium.suggestions import suggest_modifiers
from rules.emberwatch.growth.differences import Difference, differences
from rules.emberwatch.modifiers import Modifier
from rules.emberwatch.talents.prerequisites import in_words, options_of, with_keys
from rules.emberwatch.talents.talent import Talent
from rules.emberwatch.wealth.items import Item
from rules.values import Refusal, refuse

Format = Literal["text", "csv", "xlsx", "pack"]
# Says whether to accept a suggested modifier, given its Talent's key and its position.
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
    reading: Reading = field(default_factory=Reading)
    # The names of the Talents with a prerequisite that is in neither the list nor the library.
    out_of_reach: list[str] = field(default_factory=list)
    # Once it is saved, the id by which it can be undone.
    undo: str | None = None

    @property
    def summary(self) -> str:
        return "{new:,} new, {changed:,} changed, {same:,} the same".format(**self.counts)

    @property
    def left_behind(self) -> str:
        """A sentence for the success message, saying that the file's stat blocks were left out. "" if it had none."""
        return " Its stat blocks were left out, as only a campaign keeps them." if self.reading.stat_blocks else ""

    @property
    def counts(self) -> dict[str, int]:
        found = Counter([each.status for each in self.talents] + [each.status for each in self.gear])
        return {"new": found["new"], "changed": found["changed"], "same": found["same"]}


def check_size(size: int, format: Format) -> None:
    (limits.PACK if format == "pack" else limits.TALENTS_FILE).check(size)


def plan_import(owner: User, data: bytes, format: Format, options: Options = AS_IT_IS) -> Plan:
    """Work out what importing a file would change. It saves nothing, and refuses whatever `run_import` would."""
    check_size(len(data), format)
    refuse_other_files(data, "emberwatch-pack" if format == "pack" else "")
    plan = (
        _plan_pack(owner, data, options) if format == "pack" else _plan_list(owner, read_talents(data, format, options))
    )
    if not (plan.talents or plan.gear or plan.reading.stat_blocks or options.left_out):
        # In a table the first remarks are about its columns, and the last about a row.
        remarks = plan.unplaced[-1:] if plan.reading.columns else plan.unplaced[:1]
        why = "".join(f" {remark.place}: {remark.reason}" for remark in remarks)
        message = f"No Talent could be read. Each needs a name, and a line of types or of tags.{why}"
        raise UnclearColumns(Refusal("nothing_read", message), [*plan.reading.columns])
    library.check(owner, TALENT, [each.entry for each in plan.talents])
    library.check(owner, GEAR, [each.entry for each in plan.gear])
    return plan


def run_import(owner: User, data: bytes, format: Format, accepts: Accepts, options: Options = AS_IT_IS) -> Plan:
    # Read before the lock is taken, so that a long file holds up nobody else's writes.
    plan = plan_import(owner, data, format, options)
    if plan.reading.stat_blocks and not (plan.talents or plan.gear):
        refuse("stat_blocks", "This is a list of stat blocks, which a campaign keeps. Import it into one.")
    return save_plan(owner, plan, accepts)


def save_plan(owner: User, plan: Plan, accepts: Accepts) -> Plan:
    """Save a plan's Talents and gear to the library, and give it the id by which that can be undone."""
    talents = []
    for each in plan.talents:
        accepted = [modifier for at, modifier in enumerate(each.suggestions) if accepts(each.entry.key, at)]
        if accepted or each.status != "same":
            talents.append(library.as_kept(each.entry.but(modifiers=(*each.entry.modifiers, *accepted))))
    gear = [each.entry for each in plan.gear if each.status != "same"]
    with transaction.atomic():
        library.lock(owner)
        if talents or gear:
            plan.undo = undoing.remember(owner, plan.summary, {TALENT: talents, GEAR: gear}).pk
        library.store(owner, TALENT, talents)
        library.store(owner, GEAR, gear)
    return plan


def _plan_list(owner: User, reading: Reading) -> Plan:
    plan = Plan(unplaced=reading.unplaced, reading=reading)
    if reading.encoding and not reading.options.encoding:
        reason = "It is not Unicode, so its encoding is a guess. If letters look wrong, choose another."
        plan.doubts.append(Remark("The file", reading.encoding, reason))
    own = library.own_entries(owner, TALENT) if reading.talents else {}
    keys = Keys(TALENT, own)
    for read in reading.talents:
        keys.claim(read.name)
    for read in reading.talents:
        base = own.get(key := keys.of(read.name)) or TALENT.book.get(key) or starter_under(read, key)
        talent = merged_talent(read, base, keys)
        suggestions = tuple(suggest_modifiers(talent))[: MAX_MODIFIERS - len(talent.modifiers)]
        if talent.source == "book":
            suggestions = ()  # The book's Talents already have every modifier that applies.
        plan.talents.append(Incoming(talent, own.get(key), read.requires, suggestions))
        plan.doubts += [Remark(read.place, read.name, reason) for reason in _doubts(read, base, talent, keys)]
        if _missing_prerequisites(read, keys):
            plan.out_of_reach.append(read.name)
    # Do not report a missing type or description that an existing entry supplies.
    filled = {each.entry.name for each in plan.talents if each.entry.types and each.entry.description}
    plan.doubts += [remark for remark in reading.doubts if not (remark.text in filled and "It has no" in remark.reason)]
    plan.gear = _from_list(owner, reading.gear)
    return plan


def _missing_prerequisites(read: ReadTalent, keys: Keys) -> list[str]:
    return [
        words
        for words in read.requires
        if not any(each.least or each.key in keys.taken for each in options_of(keys.prerequisite(words)))
    ]


def _doubts(read: ReadTalent, base: Talent | None, talent: Talent, keys: Keys) -> Iterator[str]:
    for words in _missing_prerequisites(read, keys):
        yield f"It needs {words}, which is not in this list or your library, so it cannot be taken yet."
    if base is None and talent.key in TALENT.starter:
        yield "It takes the place of the unofficial starter Talent of that name, and has none of its effects."
    for modifier in unstated(base, talent) if base else ():
        yield f"It still counts {modifier.text}, which its new description does not say. Edit it to change that."


def _from_list(owner: User, items: list[Item]) -> list[Incoming[Item]]:
    own = library.own_entries(owner, GEAR) if items else {}
    keys, incoming = Keys(GEAR, own), []
    for item in items:
        key = keys.claim(item.name)
        base = own.get(key) or GEAR.book.get(key)
        given = item.model_dump(exclude_unset=True) | {"key": key, "source": "homebrew"}
        kept = base.model_dump() if base and base.kind == item.kind else {}
        incoming.append(Incoming(Item.model_validate(kept | given), own.get(key)))
    return incoming


def _plan_pack(owner: User, data: bytes, options: Options) -> Plan:
    pack = read_pack(data)
    talents = tuple(each for each in pack.talents if each.name not in options.left_out)
    gear = tuple(each for each in pack.gear if each.name not in options.left_out)
    blocks = [each for each in pack.stat_blocks if each.name not in options.left_out]
    reading = Reading(stat_blocks=blocks, holds="stat blocks" if blocks and not (talents or gear) else "talents")
    return Plan(_from_pack(owner, TALENT, talents), _from_pack(owner, GEAR, gear), reading=reading)


def _from_pack(owner: User, kind: Kind[Thing], things: tuple[Thing, ...]) -> list[Incoming[Thing]]:
    for name, times in Counter(thing.name.casefold() for thing in things).items():
        if times > 1:
            refuse("repeated", f"The pack has more than one {kind.noun} called “{name}”. Remove or rename one.")
    own = library.own_entries(owner, kind)
    keys = Keys(kind, own)
    moved = {thing.key: keys.claim(thing.name, thing.key) for thing in things}
    names = {thing.key: thing.name for thing in things}
    incoming = []
    for thing in things:
        entry = thing.but(key=keys.of(thing.name))
        requires: tuple[str, ...] = ()
        if isinstance(thing, Talent):
            entry = entry.but(requires=tuple(with_keys(each, moved) for each in thing.requires))
            requires = tuple(in_words(each, lambda key: names.get(key) or name_from(key)) for each in thing.requires)
        incoming.append(Incoming(library.as_kept(entry), own.get(entry.key), requires))
    return incoming
