"""Keeps the InstinctShift, Asset and KnownComponent rows true to a character's ledger, and checks them."""

from collections.abc import Iterable, Iterator

from characters.models import Asset, Character, InstinctShift, KnownComponent
from ledger.history import undone
from ledger.models import Ledger, LedgerEntry
from rules.emberwatch.actions.shifts import InstinctShifted
from rules.emberwatch.character import Character as State
from rules.emberwatch.game import EMBERWATCH


def fill(character: Character, ledger: Ledger, state: State) -> None:
    """Create the mirror rows for a character whose ledger is new."""
    _add_components(character, state)
    _add_assets(character, state)
    if ledger.length > 1:
        InstinctShift.objects.bulk_create(_shifts_in_force(character, ledger))


def follow(character: Character, before: State, after: State, entry: LedgerEntry) -> None:
    """Update the mirror rows after one new ledger line. Most lines touch none of them, and cost no query."""
    if before.components != after.components:
        character.known_components.all().delete()
        _add_components(character, after)
    if before.assets != after.assets:
        character.assets.all().delete()
        _add_assets(character, after)
    if entry.undoes:
        shifts = character.instinct_shifts.values_list("entry", flat=True)
        character.instinct_shifts.filter(entry__in=set(shifts) & set(entry.undoes)).delete()
    elif entry.kind == InstinctShifted.kind:
        InstinctShift.objects.bulk_create(_shifts(character, [entry]))


def faults(character: Character) -> Iterator[str]:
    if ledger := character.ledger:
        state = ledger.read(State)
        if [row.component for row in character.known_components.all()] != list(state.components):
            yield "its KnownComponent rows differ from its sheet"
        if [(row.name, row.tags) for row in character.assets.all()] != [(a.name, list(a.tags)) for a in state.assets]:
            yield "its Asset rows differ from its sheet"
        expected = [(row.entry, row.up, row.down, row.reason) for row in _shifts_in_force(character, ledger)]
        if list(character.instinct_shifts.values_list("entry", "up", "down", "reason")) != expected:
            yield "its InstinctShift rows differ from its ledger"


def _add_components(character: Character, state: State) -> None:
    KnownComponent.objects.bulk_create(KnownComponent(character=character, component=key) for key in state.components)


def _add_assets(character: Character, state: State) -> None:
    Asset.objects.bulk_create(Asset(character=character, name=one.name, tags=list(one.tags)) for one in state.assets)


def _shifts_in_force(character: Character, ledger: Ledger) -> Iterator[InstinctShift]:
    skipped = undone(ledger)
    entries = ledger.entries.filter(kind=InstinctShifted.kind)
    return _shifts(character, (entry for entry in entries if entry.number not in skipped))


def _shifts(character: Character, entries: Iterable[LedgerEntry]) -> Iterator[InstinctShift]:
    for entry in entries:
        if isinstance(shift := entry.read_change(EMBERWATCH), InstinctShifted):
            yield InstinctShift(
                character=character, entry=entry.number, up=shift.up, down=shift.down, reason=shift.reason
            )
