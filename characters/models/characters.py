from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from common.fields import VersionedJSONField
from common.ids import Addressable
from ledger.models import Ledger


class Character(Addressable):
    """A character's owner and campaign. Its rules state is in its ledger or, until it is finished, in its draft."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="characters")
    campaign = models.ForeignKey(Campaign, null=True, on_delete=models.SET_NULL, related_name="characters")
    draft = VersionedJSONField("draft", default=dict)
    ledger = models.OneToOneField(Ledger, null=True, on_delete=models.PROTECT, related_name="character")
    created = models.DateTimeField(default=timezone.now)
    archived = models.BooleanField(default=False)
    # A deleted character can be restored until its owner deletes it for good.
    deleted = models.DateTimeField(null=True)
    # The last ledger line that the GM has marked as seen.
    reviewed_entry = models.PositiveIntegerField(default=1)
    share_token = models.CharField(max_length=32, null=True, unique=True)  # noqa: DJ001 (blanks would collide)
    # Empty with no portrait. It goes in the picture's address, so that a new one is fetched anew.
    portrait_version = models.CharField(max_length=12, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheets:sheet", args=[self.pk])

    @property
    def is_draft(self) -> bool:
        return self.ledger_id is None

    @property
    def name(self) -> str:
        return (self.ledger.name if self.ledger else self.draft.get("name")) or "Unnamed"

    @property
    def topics(self) -> list[str]:
        return [f"character:{self.pk}", *([f"party:{self.campaign_id}"] if self.campaign_id else [])]


class Passage(models.Model):
    """One field of prose, saved by itself so that an edit of another can never overwrite it."""

    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="passages", db_index=False)
    field = models.CharField(max_length=20)
    text = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "field"], name="one_passage_per_field")]

    def __str__(self) -> str:
        return self.field
