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
    # The code in its invitation link, once the owner has made one.
    invite = models.CharField(max_length=32, unique=True, null=True)  # noqa: DJ001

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


class Player(models.Model):
    """Someone who joined a party by invitation. The owner needs no row."""

    party = models.ForeignKey(SavedParty, on_delete=models.CASCADE, related_name="players", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["party", "user"], name="one_player_per_party_and_user")]

    def __str__(self) -> str:
        return f"{self.user} in {self.party}"


class Assignment(models.Model):
    """Who plays one hero. Anyone in the party may play a hero who has none."""

    party = models.ForeignKey(SavedParty, on_delete=models.CASCADE, related_name="assignments", db_index=False)
    # The hero's id in the party's state.
    member = models.PositiveIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["party", "member"], name="one_assignment_per_hero")]

    def __str__(self) -> str:
        return f"{self.user} plays hero {self.member} of {self.party}"


class OwnTale(models.Model):
    """A tale that a user uploaded, for the parties that they own."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="emberfall_tales")
    source = models.TextField()
    # Copied from the source, so that a list parses nothing.
    key = models.CharField(max_length=40)
    name = models.CharField(max_length=200)
    kind = models.CharField(max_length=10)
    blurb = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return self.name
