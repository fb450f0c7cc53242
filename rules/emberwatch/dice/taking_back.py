"""Which rolls may be taken back, and by whom."""

from rules.emberwatch.combat.roles import Forbidden
from rules.emberwatch.dice.records import Record
from rules.values import Refusal

TAKEN_BACK = Refusal("taken_back", "That roll has been taken back.")


def check_taking_back(
    record: Record, *, as_gm: bool, by_character: bool = True, in_fight: bool = False
) -> Refusal | None:
    """Refuse to take back a roll where the record itself rules that out, or return None."""
    if record.taken_back:
        return TAKEN_BACK
    if record.lashed and not as_gm:
        return Forbidden("forbidden", "That spell Lashed, so only the GM can take it back.")
    if not by_character and record.kind != "free":
        return Refusal("enemy_roll", "An enemy’s roll is undone from the enemy’s own card.")
    if record.kind == "initiative" and in_fight:
        return Refusal("initiative_set", "The fight has that initiative now. The GM can set another.")
    if record.kind == "soak" and record.entry is None:
        return Refusal("hit_unfinished", "Those dice belong to a hit. Take the hit, and then undo it.")
    return None
