from campaigns.discord.webhooks import announce

__all__ = ["announce"]
