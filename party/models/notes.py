"""The GM's titled pages of notes."""

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign
from common.ids import Addressable


class NotePage(Addressable):
    """A page on a person, a place or a plan. Players see it only once it is revealed."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="note_pages")
    title = models.CharField(max_length=200)
    text = models.TextField(blank=True)
    revealed = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.title
