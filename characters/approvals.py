"""The GM's queue."""

from characters.access import Seat
from rules.emberwatch.actions.identity import ApproveSize


def ask_about_size(seat: Seat) -> None:
    if seat.campaign and seat.state.size_needs_approval:
        label = f"the {seat.sheet.size.name} size"
        seat.character.approvals.create(campaign=seat.campaign, action=ApproveSize().model_dump(), label=label)
