"""Recognising an invitation to either game, which lets its holder sign up where that is by invitation only."""

from campaigns import access as campaigns
from emberfall import access as emberfall


def holds_invitation(address: str) -> bool:
    return campaigns.holds_invitation(address) or emberfall.holds_invitation(address)
