from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from common.ids import Addressable
from ledger.models import Ledger
from rules.emberfall.party import Party


class SavedParty(Addressable):
    """A user's Emberfall party. The row holds its owner; all of its game state is in its ledger."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="emberfall_parties")
    ledger = models.OneToOneField(Ledger, on_delete=models.PROTECT, related_name="emberfall_party")
    created = models.DateTimeField(default=timezone.now)
    # A deleted party can be restored until its owner deletes it for good.
    deleted = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("emberfall:party", args=[self.pk])

    @property
    def name(self) -> str:
        return self.ledger.name

    @property
    def topic(self) -> str:
        return f"emberfall:{self.pk}"

    def read(self) -> Party:
        return self.ledger.read(Party)
