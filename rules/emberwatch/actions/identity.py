"""Actions that rename or retire a character, or approve their size."""

from typing import Literal

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.character import Character
from rules.emberwatch.table import Table
from rules.values import Name, Refusal


class Renamed(Change):
    type: Literal["renamed"] = "renamed"
    kind = "story"
    name: Name

    @property
    def label(self) -> str:
        return f"Renamed to {self.name}"

    def apply(self, character: Character) -> Character:
        return character.but(name=self.name)


class Rename(Action):
    type: Literal["rename"] = "rename"
    name: Name

    def decide(self, character: Character, table: Table) -> Renamed:
        return Renamed(name=self.name)


class RetirementChanged(Change):
    type: Literal["retirement_changed"] = "retirement_changed"
    kind = "story"
    retired: bool

    @property
    def label(self) -> str:
        return "Retired" if self.retired else "Came out of retirement"

    def apply(self, character: Character) -> Character:
        return character.but(retired=self.retired)


class Retire(Action):
    type: Literal["retire"] = "retire"
    retired: bool = True

    def decide(self, character: Character, table: Table) -> RetirementChanged | Refusal:
        if character.retired == self.retired:
            return Refusal("unchanged", f"{character.name} is {'already' if self.retired else 'not'} retired.")
        return RetirementChanged(retired=self.retired)


class SizeApproved(Change):
    type: Literal["size_approved"] = "size_approved"
    kind = "gm"

    @property
    def label(self) -> str:
        return "Size approved"

    def apply(self, character: Character) -> Character:
        return character.but(size_approved=True)


class ApproveSize(Action):
    type: Literal["approve_size"] = "approve_size"
    who = "gm"

    def decide(self, character: Character, table: Table) -> SizeApproved | Refusal:
        if not character.size_needs_approval:
            return Refusal("unchanged", f"{character.name}’s size needs no approval.")
        return SizeApproved()
