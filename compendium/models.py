from typing import Self

from django.conf import settings
from django.db import models

from common.fields import VersionedJSONField
from common.ids import Addressable, new_id
from compendium.kinds import GEAR, KINDS, TALENT, card_for, searchable_text
from rules.emberwatch.talents.talent import Talent
from rules.emberwatch.wealth.items import Item
from rules.formats import version_of

# The first version of `Entry.data`.
FORMAT = 1


class Entry(models.Model):
    """One homebrew Talent or item. A user's entries are their library."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="library")
    kind = models.CharField(max_length=10)
    # The key survives a rename, so that characters' copies still find their original.
    key = models.CharField(max_length=200)
    # The version of `data`. Read the two together, through `Kind.read`.
    format = models.PositiveSmallIntegerField(default=FORMAT)
    data = models.JSONField()
    # Both are derived from `data` as it is saved, so that a search reads no whole entries.
    card = VersionedJSONField("search card")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "kind", "key"], name="one_entry_a_key")]

    def __str__(self) -> str:
        return self.key

    def hold(self, thing: Talent | Item) -> Self:
        self.key, self.data = thing.key, thing.model_dump(mode="json", exclude_defaults=True)
        self.format = version_of((TALENT if isinstance(thing, Talent) else GEAR).format_name)
        self.card, self.text = card_for(thing), searchable_text(thing)
        return self

    def make_distinct(self) -> None:
        """Rename a guest's entry as it joins an account that already has its key."""
        thing = KINDS[self.kind].read(self.data, self.format)
        self.hold(thing.but(key=f"{thing.key[:180]}-{new_id()[:4]}", name=f"{thing.name[:190]} (guest)"))


class Share(Addressable):
    """A library that everyone in a campaign may take from."""

    campaign = models.ForeignKey("campaigns.Campaign", on_delete=models.CASCADE, related_name="library_shares")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="library_shares")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "owner"], name="one_share_a_library")]

    def __str__(self) -> str:
        return f"{self.owner_id} with {self.campaign_id}"


class Ban(models.Model):
    """A key that nobody in a campaign may take, whichever library or book it is in."""

    campaign = models.ForeignKey("campaigns.Campaign", on_delete=models.CASCADE, related_name="bans")
    kind = models.CharField(max_length=10)
    key = models.CharField(max_length=200)
    name = models.CharField(max_length=200)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["campaign", "kind", "key"], name="one_ban_a_key")]

    def __str__(self) -> str:
        return self.name


class Overruled(models.Model):
    """Marks a shared library's entry as not on offer, because the GM chose another library's version of it."""

    share = models.ForeignKey(Share, on_delete=models.CASCADE, related_name="overruled")
    kind = models.CharField(max_length=10)
    key = models.CharField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["share", "kind", "key"], name="one_ruling_an_entry")]

    def __str__(self) -> str:
        return self.key


class Import(Addressable):
    """A user's latest import, kept so that it can be undone."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    # Set for a list of stat blocks, which goes into a campaign and not into the library.
    campaign = models.ForeignKey("campaigns.Campaign", null=True, on_delete=models.CASCADE, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    summary = models.CharField(max_length=200)
    # For each entry that it wrote: its kind and key, a digest of what was written, and its earlier data and version.
    before = VersionedJSONField("import")

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.summary
