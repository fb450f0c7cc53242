from django.db import models

from characters.models.characters import Character


class Portrait(models.Model):
    """A character's picture. It is kept in the database, so that a backup or a second server needs no shared folder."""

    character = models.OneToOneField(Character, primary_key=True, on_delete=models.CASCADE, related_name="portrait")
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.character_id}"
