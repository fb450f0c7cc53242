"""Exporting and importing a party as a file, with its whole ledger."""

from typing import Annotated, Any, Literal

from pydantic import FailFast

from accounts.models import User
from common.files import Versions, stored_as
from emberfall import parties
from emberfall.models import SavedParty
from ledger.files import read_file
from ledger.portable import CheckedLedger, FiledLine, filed_lines, line_of, lines_as_json
from rules.emberfall.creation import require_fresh
from rules.emberfall.game import EMBERFALL
from rules.emberfall.party import Party
from rules.values import Value


class PartyFile(Value):
    format: Literal["emberfall-party"] = "emberfall-party"
    version: Literal[1] = 1
    versions: Versions = {}
    party: Annotated[Party, stored_as("emberfall state")]
    ledger: Annotated[list[Annotated[FiledLine, line_of(EMBERFALL)]], FailFast()]


def export(saved: SavedParty) -> PartyFile:
    return PartyFile(party=saved.read(), ledger=filed_lines(saved.ledger))


def export_json(saved: SavedParty) -> dict[str, Any]:
    """Return a party's file as plain JSON data. It equals a dump of `export`, but dumps the ledger line by line."""
    return PartyFile(party=saved.read(), ledger=[]).model_dump(mode="json") | {"ledger": lines_as_json(saved.ledger)}


def read(data: bytes) -> CheckedLedger[Party]:
    file = read_file(data, PartyFile, "an Emberfall party file")
    ledger = CheckedLedger(EMBERFALL, file.ledger)
    require_fresh(ledger.start)
    ledger.expect(file.party)
    return ledger


def import_party(user: User, ledger: CheckedLedger[Party]) -> SavedParty:
    with ledger.saving() as saved:
        return parties.adopt(user, saved)
