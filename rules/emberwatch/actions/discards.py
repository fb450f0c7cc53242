"""Discarding a hit or a spell that was sent. It is a ledger line, so that the GM sees it and it can be undone."""

from typing import Literal

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.character import Character
from rules.emberwatch.combat.hits import Blow, Hit
from rules.emberwatch.magic.spell_effects import SentSpell
from rules.emberwatch.table import Table


class Discarded(Change):
    type: Literal["discarded"] = "discarded"
    kind = "wound"
    what: Hit | Blow | SentSpell

    @property
    def label(self) -> str:
        what = self.what.hit if isinstance(self.what, Blow) else self.what
        return f"Discarded a hit for {what.text}" if isinstance(what, Hit) else f"Discarded {what.source}"

    def apply(self, character: Character) -> Character:
        return character


class Discard(Action):
    type: Literal["discard"] = "discard"
    who = "server"
    what: Hit | Blow | SentSpell

    def decide(self, character: Character, table: Table) -> Discarded:
        return Discarded(what=self.what)
