from django.db import models

from characters.models.characters import Character


class Portrait(models.Model):
    """In the database, so that a backup or a second server has it with no folder to share."""

    character = models.OneToOneField(Character, primary_key=True, on_delete=models.CASCADE, related_name="portrait")
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.character_id}"
