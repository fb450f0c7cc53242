from campaigns.models.campaigns import Campaign, Member, Session
from campaigns.models.rolls import Roll, RollCall

__all__ = ["Campaign", "Member", "Roll", "RollCall", "Session"]
