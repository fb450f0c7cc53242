"""What a casting leaves on its caster's sheet: a lasting spell until it ends, and a Lash until the GM settles it."""

from typing import Literal

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.character import Character
from rules.emberwatch.combat.conditions import Severity
from rules.emberwatch.dice.records import Record
from rules.emberwatch.magic.components import FORMS
from rules.emberwatch.magic.lash import MAX_LASHES, Lash
from rules.emberwatch.magic.lasting import MAX_LASTING, LastingSpell, duration_of, find_lasting
from rules.emberwatch.table import Table
from rules.values import Line, Name, Refusal

SPELL_ENDED = Refusal("spell_ended", "That spell has ended.")
HIDDEN_SPELL = "A hidden spell"


class SpellLasts(Change):
    type: Literal["spell_lasts"] = "spell_lasts"
    kind = "spell"
    spell: LastingSpell

    @property
    def label(self) -> str:
        return f"Cast {self.spell.name} ({self.spell.duration})"

    def apply(self, character: Character) -> Character:
        return character.but(lasting=(*character.lasting, self.spell))


class KeepSpell(Action):
    type: Literal["keep_spell"] = "keep_spell"
    who = "server"
    spell: LastingSpell

    def decide(self, character: Character, table: Table) -> SpellLasts | Refusal:
        if len(character.lasting) >= MAX_LASTING:
            return Refusal("too_many_spells", f"A caster can keep {MAX_LASTING} spells going. End one first.")
        return SpellLasts(spell=self.spell)


class SpellEnded(Change):
    type: Literal["spell_ended"] = "spell_ended"
    kind = "spell"
    roll: Name
    name: Name
    # How the spell ended, such as "was Dispelled". Empty if its caster let it go.
    how: Line = ""

    @property
    def label(self) -> str:
        return f"{self.name} {self.how or 'ended'}"

    def stands(self, character: Character) -> bool:
        return find_lasting(character.lasting, self.roll) is not None

    def apply(self, character: Character) -> Character:
        return character.but(lasting=tuple(each for each in character.lasting if each.roll != self.roll))


class EndSpell(Action):
    """End a lasting spell, named by the id of its roll.

    With `potency` it is a Dispel, which is refused if the spell's own Potency is higher.
    """

    type: Literal["end_spell"] = "end_spell"
    roll: Name
    potency: Severity | None = None

    def decide(self, character: Character, table: Table) -> SpellEnded | Refusal:
        if not (lasting := find_lasting(character.lasting, self.roll)):
            return SPELL_ENDED
        if self.potency and self.potency < lasting.spell.potency:
            return Refusal("too_potent", f"{lasting.name} is too potent for a Dispel of Potency {self.potency}.")
        return SpellEnded(roll=self.roll, name=lasting.name, how="was Dispelled" if self.potency else "")


class DispelSpell(EndSpell):
    """End a lasting spell with an ally's Dispel. The ally needs no right to edit this sheet."""

    type: Literal["dispel_spell"] = "dispel_spell"  # type: ignore[assignment]
    who = "server"


class Lashed(Change):
    type: Literal["lashed"] = "lashed"
    kind = "lash"
    lash: Lash

    @property
    def label(self) -> str:
        return f"{self.lash.spell} Lashed, {self.lash.shortfall} short"

    def apply(self, character: Character) -> Character:
        # A table that settles Lashes by word of mouth leaves them waiting, so the oldest make way.
        return character.but(lashes=(*character.lashes, self.lash)[-MAX_LASHES:])


class NoteLash(Action):
    type: Literal["note_lash"] = "note_lash"
    who = "server"
    lash: Lash

    def decide(self, character: Character, table: Table) -> Lashed:
        return Lashed(lash=self.lash)


def left_by(record: Record, roll: str, trigger: str = "", *, hidden: bool = False) -> list[Action]:
    """The actions that put a casting's lasting spell and its Lash, if it has either, on the caster's sheet."""
    if record.cast is None:
        return []
    # Fellow players may be able to read the ledger.
    name, spell, actions = HIDDEN_SPELL if hidden else record.label, record.cast.spell, list[Action]()
    if duration := duration_of(spell):
        until, rounds = duration
        form = FORMS[spell.form]
        # What stays of an unnamed Blast is its Zone or its Sigil.
        listed = f"{name} {form.name}" if name == spell.title and (form.lingers or until == "trigger") else name
        lasting = LastingSpell(roll=roll, name=listed, spell=spell, control=record.total, until=until, rounds=rounds)
        actions.append(KeepSpell(spell=lasting.but(trigger=trigger) if until == "trigger" else lasting))
    if record.lashed:
        lash = Lash(roll=roll, spell=name, shortfall=record.shortfall, damage_type=record.damage_type or "arcane")
        actions.append(NoteLash(lash=lash))
    return actions
