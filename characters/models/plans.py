from django.db import models

from characters.models.characters import Character
from common.fields import VersionedJSONField


class GoalList(models.Model):
    """What a player is saving up for, most wanted first. It lies outside the ledger, as it changes no figure."""

    character = models.OneToOneField(Character, on_delete=models.CASCADE, related_name="goal_list")
    goals = VersionedJSONField("goal list", default=list)

    def __str__(self) -> str:
        return f"Goals of {self.character_id}"
