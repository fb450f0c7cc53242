"""Models for logged rolls and for the GM's calls for a roll."""

from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models.campaigns import Campaign
from common.fields import VersionedJSONField
from common.ids import Addressable
from rules.emberwatch.dice.records import Record
from rules.emberwatch.dice.roll_plans import Request


class RollCall(Addressable):
    """The GM's request that everyone roll."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="roll_calls")
    data = VersionedJSONField("roll call")
    # Each answer is then seen only by its roller and the GM.
    hidden = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.request.title

    @cached_property
    def request(self) -> Request:
        return Request.model_validate(self.data)


class Roll(Addressable):
    """A line of a roll log. It has a campaign, a character, or both."""

    campaign = models.ForeignKey(Campaign, null=True, on_delete=models.CASCADE, related_name="rolls", db_index=False)
    character = models.ForeignKey(
        "characters.Character", null=True, on_delete=models.CASCADE, related_name="rolls", db_index=False
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="rolls")
    # Copied, so that the log outlives a change of name.
    name = models.CharField(max_length=200)
    hidden = models.BooleanField(default=False)
    data = VersionedJSONField("roll")
    # The roll before it in an extended roll or a run of Fast attacks, or the spell that it echoes.
    follows = models.OneToOneField("self", null=True, on_delete=models.SET_NULL, related_name="next")
    call = models.ForeignKey(RollCall, null=True, on_delete=models.SET_NULL, related_name="answers")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created"]
        indexes = [models.Index(fields=["campaign", "-created"]), models.Index(fields=["character", "-created"])]
        constraints = [models.UniqueConstraint(fields=["call", "character"], name="one_answer_per_character")]

    def __str__(self) -> str:
        return f"{self.name}: {self.record.summary}"

    def get_absolute_url(self) -> str:
        return reverse("sheets:result", args=[self.pk])

    @cached_property
    def record(self) -> Record:
        return Record.model_validate(self.data)

    @property
    def topics(self) -> list[str]:
        owners = {"party": self.campaign_id, "character": self.character_id}
        return [f"{kind}:{pk}" for kind, pk in owners.items() if pk]
