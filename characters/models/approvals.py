from django.db import models
from django.utils import timezone

from campaigns.models import Campaign
from characters.models.characters import Character
from common.fields import VersionedJSONField
from common.ids import Addressable


class Approval(Addressable):
    """A request for an action that needs the GM's approval.

    It is outside the ledger, and is decided anew when approved.
    """

    class Status(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="approvals")
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="approvals")
    action = VersionedJSONField("approval")
    label = models.TextField()
    # The XP set aside while the request waits.
    xp = models.PositiveIntegerField(default=0)
    key = models.CharField(max_length=32, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    note = models.TextField(blank=True)
    # The ledger line that approving it wrote.
    entry = models.PositiveIntegerField(null=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.label
