from campaigns.models.campaigns import Campaign, GmNotes, Member, Session
from campaigns.models.rolls import Roll, RollCall
from campaigns.models.webhooks import Webhook

__all__ = ["Campaign", "GmNotes", "Member", "Roll", "RollCall", "Session", "Webhook"]
