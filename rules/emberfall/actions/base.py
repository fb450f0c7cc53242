"""Base classes for Emberfall's two kinds of action.

An order rolls nothing and is recorded as given; a play rolls dice.
"""

from collections.abc import Callable

from rules.emberfall.definitions import Text
from rules.emberfall.party import Party
from rules.engine import Action, Change
from rules.values import Dice, Refusal, Refused


def refusal_of(check: Callable[[Party], object], party: Party) -> Refusal | None:
    try:
        check(party)
    except Refused as refused:
        return refused.refusals[0]
    return None


class PartyAction(Action[Party, Dice]):
    def check(self, party: Party) -> None:
        """Raise `Refused` if the party cannot take this action now."""

    def resolve(self, party: Party, dice: Dice) -> Change[Party]:
        raise NotImplementedError

    def warning(self, party: Party) -> str:
        """Say why an action that is allowed is probably a mistake, or return ""."""
        return ""

    def refusal(self, party: Party) -> Refusal | None:
        return refusal_of(self.check, party)

    def decide(self, party: Party, dice: Dice, /) -> Change[Party] | Refusal:
        return self.refusal(party) or self.resolve(party, dice)


class PartyChange(Change[Party]):
    text: Text

    @property
    def label(self) -> str:
        return self.text

    def check(self, party: Party) -> None:
        """Raise `Refused` if this change cannot be applied to the party, as when a line that it needs was undone."""

    def stands(self, party: Party, /) -> bool:
        return refusal_of(self.check, party) is None


class Order(PartyAction):
    def describe(self, party: Party) -> str:
        raise NotImplementedError

    def carry_out(self, party: Party) -> Party:
        raise NotImplementedError


class Ordered(PartyChange):
    """A Change that records an order as it was given. Each subclass narrows `order` to its subject's own."""

    order: Order

    def check(self, party: Party) -> None:
        self.order.check(party)

    def apply(self, party: Party, /) -> Party:
        return self.order.carry_out(party)
