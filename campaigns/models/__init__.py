from campaigns.models.campaigns import Campaign, Member, Session

__all__ = ["Campaign", "Member", "Session"]
