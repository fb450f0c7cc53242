"""Secret links that a GM hands out, and the private notes that a guest keeps when a link moves their seat."""

import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Member

SEAT_LINK_LASTS = timedelta(hours=1)


def new_token() -> str:
    return secrets.token_urlsafe(16)


class DisplayLink(models.Model):
    """A secret link that lets anyone who has it watch a campaign's shared display."""

    campaign = models.OneToOneField(Campaign, primary_key=True, on_delete=models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token)

    def __str__(self) -> str:
        return f"The display of {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("party:display", args=[self.token])


class SeatLink(models.Model):
    """A single-use link that lets one person take over a guest's seat."""

    member = models.OneToOneField(Member, primary_key=True, on_delete=models.CASCADE, related_name="+")
    made_by = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"A link to the seat of {self.member}"

    def get_absolute_url(self) -> str:
        return reverse("party:take_seat", args=[self.token])

    @property
    def expires(self) -> datetime:
        return self.created + SEAT_LINK_LASTS


class LeftNote(models.Model):
    """A guest's private notes on a character that has moved to someone else."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="left_notes")
    character_name = models.CharField(max_length=200)
    text = models.TextField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Notes on {self.character_name}"
