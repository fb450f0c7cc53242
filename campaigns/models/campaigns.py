"""Models for a campaign, its members, its sessions and the GM's notes."""

import secrets
from datetime import timedelta
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from common.fields import VersionedJSONField
from common.ids import Addressable
from rules.emberwatch.house_rules import HouseRules

NEWS_LASTS = timedelta(hours=6)


def new_invite() -> str:
    return secrets.token_urlsafe(12)


class Campaign(Addressable):
    name = models.CharField(max_length=200)
    invite = models.CharField(max_length=32, unique=True, default=new_invite)
    house_rules = VersionedJSONField("set of house rules", default=dict)
    share_sheets = models.BooleanField(default=False)
    # Every ledger write needs the latest session, so it is stored here to be joined in, not searched for.
    latest_session = models.ForeignKey("Session", null=True, on_delete=models.SET_NULL, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    # Announcements to the whole campaign, one on each line, and the time of the latest.
    announcement = models.TextField(blank=True, default="")
    announced = models.DateTimeField(null=True)

    # The Hook
    pitch = models.TextField(blank=True)
    tone = models.TextField(blank=True)
    themes = models.TextField(blank=True)
    conflicts = models.TextField(blank=True)
    character_fit = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("party:table", args=[self.pk])

    @cached_property
    def rules(self) -> HouseRules:
        return HouseRules.model_validate(self.house_rules)

    @property
    def has_hook(self) -> bool:
        return any((self.pitch, self.tone, self.themes, self.conflicts, self.character_fit))

    @property
    def announcements(self) -> list[str]:
        """Return the campaign's announcements, or none once the latest is older than `NEWS_LASTS`."""
        is_fresh = self.announced and timezone.now() - self.announced < NEWS_LASTS
        return self.announcement.splitlines() if is_fresh else []

    @property
    def topic(self) -> str:
        return f"campaign:{self.pk}"

    @property
    def session_running(self) -> bool:
        return self.latest_session is not None and self.latest_session.ended is None

    @property
    def moment(self) -> str:
        """The campaign's current session in words, such as "After session 3", as ledger lines record it."""
        session = self.latest_session
        if session is None:
            return "Before the first session"
        return f"Session {session.number}" if session.ended is None else f"After session {session.number}"


class GmNotes(models.Model):
    """The GM's first page of notes. It has its own table, so that a page which loads a campaign cannot leak it."""

    campaign = models.OneToOneField(Campaign, on_delete=models.CASCADE, related_name="+")
    title = models.CharField(max_length=200, default="GM’s notes")
    text = models.TextField(blank=True)
    revealed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Notes for {self.campaign}"


class Member(Addressable):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="memberships")
    is_gm = models.BooleanField(default=False)
    joined = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_campaign")]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"


class Session(Addressable):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="sessions")
    number = models.PositiveIntegerField()
    # A session that is recorded afterwards starts and ends at the moment it is recorded.
    started = models.DateTimeField(default=timezone.now)
    ended = models.DateTimeField(null=True)
    played = models.DateField(default=timezone.localdate)
    hours = models.FloatField(default=0)
    bonus = models.IntegerField(default=0)
    xp = models.IntegerField(default=0)
    shifts = models.PositiveSmallIntegerField(default=1)
    recap = models.TextField(blank=True)
    # The name of each character that the award left out, and why.
    skipped = VersionedJSONField("list of skipped characters", default=list)
    # A digest of the user who recorded it and their idempotency key.
    key = models.CharField(max_length=32, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_session_per_number")]

    def __str__(self) -> str:
        return f"Session {self.number}"
