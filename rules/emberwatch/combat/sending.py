"""Sending an attack or a spell from the roll log to its targets."""

from dataclasses import dataclass

from rules.emberwatch.combat.enemies import UNSEEN
from rules.emberwatch.combat.roles import Forbidden, Role
from rules.emberwatch.dice.records import Record
from rules.emberwatch.magic.spell_effects import Intent, SentSpell, lands, working_from
from rules.values import Refusal


@dataclass(frozen=True)
class LoggedRoll:
    """A roll in the log, as the member who would send it finds it."""

    id: str
    record: Record
    # Of the character, enemy or user that rolled.
    name: str
    character: str | None = None
    hidden: bool = False
    # This member made the roll, for whichever fighter.
    own: bool = False

    @property
    def source(self) -> str:
        """What its target is told it came from. A hidden roll withholds its label, and an enemy's its name too."""
        if self.hidden:
            return self.name if self.character else UNSEEN
        return f"{self.name}’s {self.record.label}"

    def check_sender(self, role: Role) -> Refusal | None:
        if self.own or role.acts_for(self.character):
            return None
        return Forbidden("forbidden", "Only whoever rolled it and the GM can send a roll on.")

    def spell_for_enemies(self, intent: Intent) -> SentSpell | Refusal | None:
        """What it does to an enemy besides damage, if anything."""
        if lands(self.record):
            return working_from(self.record, self.source, intent)
        if self.record.damage:
            return None
        return Refusal("nothing_to_send", "That roll does no damage and no healing, and sets no Condition.")

    def hurts_characters(self, *, in_campaign: bool) -> bool:
        """Outside a campaign the only target is the caster, who takes none of their own damage."""
        return in_campaign and bool(self.record.damage)

    def spell_for_characters(self, intent: Intent, *, in_campaign: bool) -> SentSpell | Refusal | None:
        """What it does to a character besides damage, if anything."""
        if self.hurts_characters(in_campaign=in_campaign) and not lands(self.record):
            return None
        return working_from(self.record, self.source, intent)


def already_sent(name: str) -> Refusal:
    return Refusal("already_sent", f"That roll has been sent to {name} already.")
