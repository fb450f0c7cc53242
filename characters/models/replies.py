"""Stored API replies, so that a retried request is answered and not repeated."""

from django.db import models

from characters.models.characters import Character


class KeptReply(models.Model):
    """The answer to a POST that had an Idempotency-Key, kept for a retry."""

    key = models.CharField(max_length=32, unique=True)
    # Null only while the request is being answered.
    character = models.ForeignKey(Character, null=True, on_delete=models.CASCADE, related_name="kept_replies")
    body = models.TextField()

    def __str__(self) -> str:
        return self.key
