"""Having the game play a tale by itself, to try it out."""

from collections.abc import Callable, Sequence

from rules.emberfall.actions.base import PartyAction
from rules.emberfall.actions.fights import PlayOn
from rules.emberfall.actions.tales import BeginTale, Choose, under_way
from rules.emberfall.party import Party
from rules.emberfall.tales.offers import Offer, open_offers
from rules.values import Dice, Refusal, Refused


def play_through(party: Party, key: str, dice: Dice, pick: Callable[[Sequence[Offer]], Offer]) -> Party:
    """Play one of the game's tales up to an ending, with `pick` making each choice and the game fighting."""
    action: PartyAction = BeginTale(tale=key)
    while True:
        change = action.decide(party, dice)
        if isinstance(change, Refusal):
            raise Refused(change)
        party = change.apply(party)
        if under_way(party).scene.ending:
            return party
        action = PlayOn() if party.fighting else Choose(choice=pick(open_offers(party)).key)
