"""Keeps a character in line with its campaign's house rules, as it joins or leaves or as they change."""

from accounts.models import User
from characters.access import Seat
from characters.approvals import ask_about_size
from characters.writing import act, locked_seat
from rules.emberwatch.actions.sessions import FollowLevelRule


def settle_in(user: User, character_id: str) -> None:
    """Apply the new house rules to a character.

    Call it in the transaction that moved it into a campaign or out of one.
    """
    seat = locked_seat(user, character_id)
    if not seat.character.is_draft:
        follow_level_rule(seat)
        ask_about_size(seat)


def follow_level_rule(seat: Seat, *, recount: bool = False) -> None:
    state = seat.state
    if state.further_level_xp != seat.sheet.rules.further_level_xp or (recount and state.level_kept):
        act(seat.user, seat.id, FollowLevelRule(recount=recount))
