from django.db import models
from django.utils import timezone

from characters.models.characters import Character
from common.fields import VersionedJSONField
from common.ids import Addressable

# The kind of prompt that marks a sheet as being in a tracked fight.
FIGHT = "fight"


class Prompt(Addressable):
    """Something that waits for a player's answer, such as a hit to soak or an offer from the GM."""

    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="prompts")
    kind = models.CharField(max_length=20)
    data = VersionedJSONField("prompt", default=dict)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.kind

    @property
    def template(self) -> str:
        return f"sheets/prompts/{self.kind}.html"
