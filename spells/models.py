from functools import cached_property

from django.db import models
from django.utils import timezone

from characters.models import Character
from common.fields import VersionedJSONField
from common.ids import Addressable
from rules.emberwatch.magic.casting import NamedSpell


class SavedSpell(Addressable):
    """A spell saved in a character's spellbook. It costs no XP and changes no figure, so it lies outside the ledger."""

    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="spells")
    data = VersionedJSONField("spell")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.spell.name

    @cached_property
    def spell(self) -> NamedSpell:
        return NamedSpell.model_validate(self.data)
