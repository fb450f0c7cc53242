"""Mirror rows: copies of parts of a character's state, for queries over a whole party or a whole career."""

from django.db import models

from characters.models.characters import Character
from common.fields import VersionedJSONField


class InstinctShift(models.Model):
    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="instinct_shifts")
    entry = models.PositiveIntegerField()
    up = models.CharField(max_length=20)
    down = models.CharField(max_length=20)
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ["entry"]

    def __str__(self) -> str:
        return f"{self.up} up, {self.down} down"


class Asset(models.Model):
    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="assets")
    name = models.CharField(max_length=200)
    tags = VersionedJSONField("tag list", default=list)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class KnownComponent(models.Model):
    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="known_components")
    component = models.CharField(max_length=40)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.component
