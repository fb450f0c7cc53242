"""Posting a campaign's rolls, levels and recaps to a Discord channel."""

from campaigns.discord.webhooks import announce

__all__ = ["announce"]
