from django.db import models

from campaigns.models import Session
from characters.models import Character


class Award(models.Model):
    """A ledger line that a session wrote for one character: its award, or a correction of it."""

    session = models.ForeignKey(Session, on_delete=models.CASCADE, related_name="awards")
    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="awards")
    entry = models.PositiveIntegerField()
    xp = models.IntegerField()
    shifts = models.SmallIntegerField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.xp} XP for {self.character}"
