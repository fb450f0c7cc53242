"""Stored fights and stat blocks. Their tables and migrations carry the label `party`, as databases and backups do."""

from functools import cached_property

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, RollCall
from common.fields import VersionedJSONField
from common.ids import Addressable
from common.queries import prepared
from rules.emberwatch.combat.prepared import Plan
from rules.emberwatch.combat.stat_blocks import StatBlock


class SavedBlock(Addressable):
    """A stat block that a GM keeps for later fights."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="stat_blocks")
    data = VersionedJSONField("stat block")

    class Meta:
        app_label = "party"

    def __str__(self) -> str:
        return self.block.name

    @cached_property
    def block(self) -> StatBlock:
        return StatBlock.model_validate(self.data)


class PreparedEncounter(Addressable):
    """A named encounter that a GM has laid out ahead."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="prepared")
    data = VersionedJSONField("prepared encounter")
    # Whether it was started in the present fight, whose end will then stash its loot.
    in_fight = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        app_label = "party"
        ordering = ["created"]

    def __str__(self) -> str:
        return self.plan.name

    @cached_property
    def plan(self) -> Plan:
        return Plan.model_validate(self.data)


class Fight(models.Model):
    """A campaign's one encounter, from its first enemy until the GM ends it."""

    campaign = models.OneToOneField(Campaign, primary_key=True, on_delete=models.CASCADE, related_name="fight")
    data = VersionedJSONField("encounter", default=dict)
    # What `data` was before the latest change, if that one can be undone.
    previous = VersionedJSONField("encounter", null=True)
    revision = models.PositiveIntegerField(default=0)
    call = models.ForeignKey(RollCall, null=True, on_delete=models.SET_NULL, related_name="+")
    # These place a logged roll in its round. Until the first round, both are the moment of the call for initiative.
    round_began = models.DateTimeField(default=timezone.now)
    last_round_began = models.DateTimeField(default=timezone.now)

    class Meta:
        app_label = "party"

    def __str__(self) -> str:
        return f"The encounter of {self.campaign}"


@prepared
def _fight(campaign_id: str) -> models.QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign_id)


def stored_fight(campaign_id: str) -> Fight | None:
    return next(iter(_fight(campaign_id)), None)
