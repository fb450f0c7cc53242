"""A party as a file, with its whole ledger."""

import json
from typing import Literal

from django.db import transaction
from pydantic import ValidationError

from accounts import limits
from accounts.models import User
from emberfall import parties
from emberfall.models import SavedParty
from emberwatch_site.problems import refusals_from
from ledger.portable import CheckedLedger, FiledLine, filed_lines
from rules.emberfall.creation import require_fresh
from rules.emberfall.game import EMBERFALL
from rules.emberfall.party import Party
from rules.emberfall.tables import refuse
from rules.values import Refused, Value

VERSION = 1


class PartyFile(Value):
    format: Literal["emberfall-party"]
    version: Literal[1]
    party: Party
    ledger: list[FiledLine]


def export(saved: SavedParty) -> PartyFile:
    return PartyFile(format="emberfall-party", version=1, party=saved.read(), ledger=filed_lines(saved.ledger))


def read(data: bytes) -> CheckedLedger[Party]:
    limits.CHARACTER_FILE.check(len(data))
    try:
        content = json.loads(data)
    except json.JSONDecodeError as error:
        refuse("malformed", f"The file is not valid JSON: see line {error.lineno}, column {error.colno}.")
    except (ValueError, RecursionError):
        refuse("malformed", "The file cannot be read as JSON in UTF-8.")
    if not isinstance(content, dict) or content.get("format") != "emberfall-party":
        refuse("wrong_file", "That is not an Emberfall party file.")
    if isinstance(version := content.get("version"), int) and version > VERSION:
        refuse("too_new", f"The file is too new: this server reads up to version {VERSION}. Update Emberwatch.")
    try:
        file = PartyFile.model_validate(content)
    except ValidationError as error:
        raise Refused(*refusals_from(error, "The file")) from None
    ledger = CheckedLedger(EMBERFALL, file.ledger)
    require_fresh(ledger.start)
    ledger.expect(file.party)
    return ledger


def import_party(user: User, ledger: CheckedLedger[Party]) -> SavedParty:
    with transaction.atomic():
        return parties.adopt(user, ledger.save())
