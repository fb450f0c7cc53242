"""Exporting a character to a file, and importing one with its checks."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Annotated, Any, Literal

from django.db import transaction
from django.utils import timezone
from pydantic import AwareDatetime, Base64Bytes, ConfigDict, FailFast, Field

from accounts.models import User
from characters import drafts, mirrors, plans, portraits, prose
from characters.access import Seat, seat_at
from characters.models import Character, GoalList
from characters.prose import FieldName
from characters.writing import act
from common import limits
from common.files import Versions, stored_as
from ledger.copying import saving_copy
from ledger.files import read_file
from ledger.history import states
from ledger.models import Ledger
from ledger.portable import CheckedLedger, FiledLine, line_of, lines_as_json
from rules.emberwatch.actions.identity import Rename
from rules.emberwatch.character import Character as State
from rules.emberwatch.creation.build import Build
from rules.emberwatch.creation.provenance import check_known, check_start
from rules.emberwatch.game import EMBERWATCH
from rules.emberwatch.growth.goals import Goal
from rules.emberwatch.magic.casting import NamedSpell
from rules.emberwatch.wealth.items import HiddenProperty
from rules.values import Refused, Value
from rules.words import joined
from sheets.exports.draft import read_draft
from spells import spellbook

WITHHELD = HiddenProperty(text="A property that only the GM who gave this item knows").model_dump(mode="json")


class CharacterFile(Value):
    """One Emberwatch character. `character` is what `ledger` comes to when it is replayed."""

    model_config = ConfigDict(title="Emberwatch character file")

    format: Literal["emberwatch-character"] = "emberwatch-character"
    version: Literal[1] = 1
    versions: Versions = {}
    exported: AwareDatetime
    character: Annotated[State, stored_as("emberwatch state")]
    prose: dict[FieldName, str] = {}
    spells: Annotated[list[Annotated[NamedSpell, stored_as("spell")]], FailFast()] = []
    goals: Annotated[list[Goal], FailFast(), stored_as("goal list")] = []
    portrait: Annotated[Base64Bytes | None, Field(description="A JPEG, in base 64.")] = None
    ledger: Annotated[list[Annotated[FiledLine, line_of(EMBERWATCH)]], FailFast()]


def _without_secrets(data: Any, known: Callable[[], set[HiddenProperty]]) -> Any:
    """Return the same JSON with each item's hidden properties masked, except those in `known`."""
    if isinstance(data, list):
        return [_without_secrets(each, known) for each in data]
    if not isinstance(data, dict):
        return data
    if isinstance(data.get("hidden"), list):
        hidden = [each if HiddenProperty.model_validate(each) in known() else WITHHELD for each in data["hidden"]]
        return data | {"hidden": hidden}
    return {key: _without_secrets(value, known) for key, value in data.items()}


def _ever_identified(seat: Seat) -> set[HiddenProperty]:
    """Collect every hidden property that the character has ever Identified.

    Items since parted with count too, as the ledger's replay needs what they did.
    """
    return {
        secret
        for state in states(EMBERWATCH, seat.ledger)
        for carried in state.items
        for secret in carried.item.hidden[: carried.identified]
    }


def _mask_for(seat: Seat) -> Callable[[Any], Any]:
    """Return a function that masks, in any JSON, the hidden properties that this user may not know."""
    if seat.as_gm:
        return lambda data: data
    # Lazy, because it replays the ledger and most characters have no hidden property.
    return partial(_without_secrets, known=cache(partial(_ever_identified, seat)))


def would_withhold(seat: Seat) -> int:
    """Count the unidentified properties of carried items that this user's export would leave out."""
    return 0 if seat.as_gm else sum(len(each.item.hidden[each.identified :]) for each in seat.state.items)


def withheld_note(state: State) -> str:
    """Return a sentence naming the items whose hidden properties a player's export left out, or "" if none."""
    names = [each.name for each in state.items if any(secret.text == WITHHELD["text"] for secret in each.item.hidden)]
    return f" The unidentified properties of {joined(names)} were left out: only a GM’s file has them." if names else ""


def export_character(seat: Seat) -> dict[str, Any]:
    """Build the character file, with only what this user may know.

    A GM gets no private notes, and a player no unidentified properties.
    """
    state, jpeg = seat.require_actor().state, portraits.jpeg_of(seat.character)
    data = CharacterFile(
        exported=timezone.now(),
        character=state,
        prose={name: passage.text for name, passage in prose.readable(seat).items() if passage.text},
        spells=[saved.spell for saved in seat.character.spells.all()],
        goals=plans.goals_of(seat),
        portrait=b64encode(jpeg) if jpeg else None,
        ledger=[],
    ).model_dump(mode="json")
    masked = _mask_for(seat)
    return data | {"character": masked(data["character"]), "ledger": masked(lines_as_json(seat.ledger))}


def import_character(user: User, data: bytes) -> Seat:
    """Import a character file, or a draft from an account's data download."""
    if draft := read_draft(data):
        return Seat(drafts.start_draft(user, draft.as_a(Build), concept=draft.concept), user)
    file = read_file(data, CharacterFile, "an Emberwatch character file")
    jpeg = None if file.portrait is None else portraits.resized(file.portrait)
    checked = CheckedLedger(EMBERWATCH, file.ledger)
    checked.expect(file.character)
    if refusal := check_start(checked.start) or check_known(checked.start) or check_known(checked.state):
        raise Refused(refusal)
    with checked.saving() as ledger:
        return Seat(_create(user, ledger, file.prose, file.spells, file.goals, jpeg), user)


def _create(
    user: User,
    ledger: Ledger,
    texts: dict[FieldName, str],
    spells: Sequence[NamedSpell],
    goals: list[Goal],
    jpeg: bytes | None,
) -> Character:
    limits.CHARACTERS.check(user.characters.count())
    character = Character.objects.create(owner=user, ledger=ledger)
    mirrors.fill(character, ledger, ledger.read(State))
    prose.begin(character, texts)
    spellbook.copy_in(character, spells)
    limits.GOALS.check(0, len(goals))
    GoalList.objects.create(character=character, goals=plans.GOALS.dump_python(goals, mode="json"))
    if jpeg:
        portraits.store(character, jpeg)
    return character


def duplicate(user: User, character_id: str) -> Character:
    """Copy a character. The copy has its own id and ledger, is in no campaign and is not shared."""
    with duplicating(user, character_id) as copy:
        return copy


@contextmanager
def duplicating(user: User, character_id: str) -> Iterator[Character]:
    """Copy a character, and yield the copy inside the transaction that completes it."""
    seat = seat_at(user, character_id).require_owner()
    name = f"{seat.character.name[:193]} (copy)"
    texts = {field: passage.text for field, passage in prose.readable(seat).items() if passage.text}
    if seat.character.is_draft:
        with transaction.atomic():
            yield drafts.start_draft(user, drafts.build_of(seat.character).but(name=name), concept=texts)
        return
    limits.CHARACTERS.check(user.characters.count())
    limits.LEDGER_LINES.check(seat.ledger.length)  # The new name takes a line.
    spells = [saved.spell for saved in seat.character.spells.all()]
    with saving_copy(seat.ledger, _mask_for(seat)) as ledger:
        copy = _create(user, ledger, texts, spells, plans.goals_of(seat), portraits.jpeg_of(seat.character))
        yield act(user, copy.id, Rename(name=name)).seat.character
