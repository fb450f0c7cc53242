"""The query and the sheet, finished or draft, for comparing a rank's gain with a Keep's."""

from characters.access import Seat
from characters.drafts import build_of, reviewed
from rules.emberwatch.character import KeepTarget
from rules.emberwatch.definitions import InstinctKey
from rules.emberwatch.dice.pools import Total
from rules.emberwatch.growth.gains import STANDARD
from rules.emberwatch.sheet import Sheet
from rules.values import Value


class GainsQuestion(Value):
    target: KeepTarget
    instinct: InstinctKey | None = None
    difficulty: Total = STANDARD


def sheet_so_far(seat: Seat) -> Sheet:
    if not seat.character.is_draft:
        return seat.sheet
    return Sheet(reviewed(build_of(seat.character), seat).character, seat.book.rules)
