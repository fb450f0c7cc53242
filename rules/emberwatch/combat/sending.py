"""Sending an attack or a spell from the roll log to its targets."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.emberwatch.actions.spells import SPELL_ENDED, DispelSpell, EndSpell
from rules.emberwatch.character import Character
from rules.emberwatch.combat.enemies import UNSEEN
from rules.emberwatch.combat.roles import Forbidden, Role
from rules.emberwatch.combat.targets import most_targets
from rules.emberwatch.dice.records import Record
from rules.emberwatch.dice.taking_back import TAKEN_BACK
from rules.emberwatch.magic.choices import Intent
from rules.emberwatch.magic.lasting import find_lasting
from rules.emberwatch.magic.spell_effects import SentSpell, lands, sent_spell_from
from rules.values import Refusal


@dataclass(frozen=True)
class LoggedRoll:
    """A roll from the log, with the facts needed for one member to send it to targets."""

    id: str
    record: Record
    # The name of the character, enemy or user that rolled.
    name: str
    character: str | None = None
    hidden: bool = False
    # This member made the roll, for whichever fighter.
    own: bool = False
    # The characters that it has reached, where its targets are limited.
    characters_reached: tuple[str, ...] = ()

    @property
    def source(self) -> str:
        """The roll's source, as named to its target. A hidden roll withholds its label, and an enemy's its name too."""
        if self.hidden:
            return self.name if self.character else UNSEEN
        return f"{self.name}’s {self.record.label}"

    def check_sender(self, role: Role) -> Refusal | None:
        if self.own or role.acts_for(self.character):
            return TAKEN_BACK if self.record.taken_back else None
        return Forbidden("forbidden", "Only whoever rolled it and the GM can send a roll on.")

    def check_lasting(self, caster: Character | None) -> Refusal | None:
        """Refuse to send a lasting spell that has ended."""
        lasted = self.record.cast is not None and self.record.cast.lasting
        return SPELL_ENDED if lasted and not (caster and find_lasting(caster.lasting, self.id)) else None

    def stamp(self, caster: Character | None) -> str:
        """Return the id that a target stores so that this roll cannot land on it twice.

        A lingering spell has a new one each round.
        """
        lasting = find_lasting(caster.lasting, self.id) if caster else None
        return (
            f"{self.id}@{lasting.rounds_passed}" if lasting and lasting.repeats and lasting.rounds_passed else self.id
        )

    def is_among(self, stamps: Iterable[str]) -> bool:
        return any(roll_of(stamp) == self.id for stamp in stamps)

    def triggering(self, caster: Character | None) -> EndSpell | None:
        """Return the action that ends this spell if it is a waiting Sigil, since sending a Sigil sets it off."""
        lasting = find_lasting(caster.lasting, self.id) if caster else None
        return EndSpell(roll=self.id) if lasting and lasting.until == "trigger" else None

    def with_choices(self, intent: Intent, *, hostile: bool) -> "LoggedRoll | Refusal":
        """Return a copy with the spell's open choices filled in from `intent`, for this send and all later ones."""
        if not (cast := self.record.cast):
            return self
        chosen = cast.choices.fixed_by(intent, cast.spell.effects, hostile=hostile)
        if isinstance(chosen, Refusal):
            return chosen
        return replace(self, record=self.record.but(cast=cast.but(choices=chosen)))

    def record_after(self, targets: Iterable[str]) -> Record:
        """Return the roll's record with these targets added to `sent_to`. An area has no limit, so records none."""
        if most_targets(self.record) is None:
            return self.record
        return self.record.but(sent_to=tuple(dict.fromkeys((*self.record.sent_to, *targets))))

    def spell_for_enemies(self, intent: Intent) -> SentSpell | Refusal | None:
        """Build the SentSpell that this roll brings to an enemy, or return None if it only does damage."""
        if lands(self.record):
            return sent_spell_from(self.record, self.source, intent)
        if self.record.damage:
            return None
        return Refusal("nothing_to_send", "That roll does no damage and no healing, and sets no Condition.")

    def hurts_characters(self, *, in_campaign: bool) -> bool:
        """Whether this roll damages the characters that it is sent to.

        Outside a campaign it never does: the only target is the caster, who takes none of their own damage.
        """
        return in_campaign and bool(self.record.damage)

    def spell_for_characters(self, intent: Intent, *, in_campaign: bool) -> SentSpell | Refusal | None:
        """Build the SentSpell that this roll brings to a character, or return None if it only does damage."""
        if self.hurts_characters(in_campaign=in_campaign) and not lands(self.record):
            return None
        return sent_spell_from(self.record, self.source, intent)


def dispelling(sent: SentSpell | None, spell: str) -> DispelSpell | Refusal:
    """Build the action by which `sent` Dispels a lasting spell. `spell` is the id of that spell's roll."""
    if not (sent and sent.dispels):
        return Refusal("no_dispel", "Only a Dispel can be aimed at a spell.")
    return DispelSpell(roll=spell, potency=sent.potency)


def roll_of(stamp: str) -> str:
    return stamp.partition("@")[0]


def already_sent(name: str) -> Refusal:
    return Refusal("already_sent", f"That roll has been sent to {name} already.")
