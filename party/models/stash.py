from django.db import models
from django.utils import timezone

from campaigns.models import Campaign
from common.fields import VersionedJSONField
from common.ids import Addressable


class StashedAsset(Addressable):
    """An Asset or a piece of gear that the party holds in common."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="stash")
    name = models.CharField(max_length=200)
    tags = VersionedJSONField("tag list", default=list)
    # For gear: the item as it was carried, and how many of its Soak boxes are spent.
    carried = VersionedJSONField("carried item", null=True)
    boxes_spent = models.PositiveIntegerField(default=0)
    left_by = models.CharField(max_length=200)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name

    @property
    def kind(self) -> str:
        return "gear" if self.carried else "asset"
