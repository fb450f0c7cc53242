from campaigns.models.campaigns import Campaign, Member, Session
from campaigns.models.rolls import Roll, RollCall
from campaigns.models.webhooks import Webhook

__all__ = ["Campaign", "Member", "Roll", "RollCall", "Session", "Webhook"]
