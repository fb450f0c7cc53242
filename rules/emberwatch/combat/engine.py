"""How a fight changes: `decide` takes its state and an order, and gives the next state or a refusal."""

import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Any

from rules.emberwatch.combat import orders
from rules.emberwatch.combat.consequences import Consequence
from rules.emberwatch.combat.fight import FightContext, FightState, MutableFight
from rules.emberwatch.combat.orders import Order
from rules.emberwatch.combat.orders.initiative import roll_for_groups
from rules.emberwatch.combat.orders.phases import begin_turns
from rules.frozen import frozen
from rules.values import Refusal, Refused


def _order_classes() -> Iterator[type[Order]]:
    """Every Order in the `orders` package that names its `type`, so that adding one takes no registration."""
    for found in pkgutil.iter_modules(orders.__path__, f"{orders.__name__}."):
        for member in vars(importlib.import_module(found.name)).values():
            defined_here = isinstance(member, type) and member.__module__ == found.name
            if defined_here and issubclass(member, Order) and "type" in member.model_fields:
                yield member


ORDERS: Mapping[str, type[Order]] = frozen({order.model_fields["type"].default: order for order in _order_classes()})
# The annotation of one order of any type, for schemas.
AnyOrder: Any = reduce(or_, _order_classes())


@dataclass(frozen=True)
class Decision:
    """The result of an order: the new state, a message, and the consequences to carry out."""

    state: FightState
    # The message to show to whoever gave the order.
    message: str
    consequences: tuple[Consequence, ...]
    # The revision to name in a TakeBack, if whoever gave the order may undo it.
    undo: int | None


def decide(state: FightState, order: Order, context: FightContext) -> Decision | Refusal:
    """Resolves one order. It changes nothing that it is given, and stores nothing."""
    if refusal := order.check_role(context.role):
        return refusal
    state = _without_the_absent(state)
    fight = MutableFight(state, context)
    try:
        message = order.resolve(fight)
        catch_up(fight)
    except Refused as refused:
        return refused.refusals[0]
    previous, revision = state.encounter if order.undoable else None, state.revision + 1
    after = FightState(fight.encounter, fight.party, state.rules, revision, previous)
    undo = revision if order.undoable and context.role.is_gm else None
    return Decision(after, message, tuple(fight.consequences), undo)


def catch_up(fight: MutableFight) -> None:
    """Does what follows from any order: lapsed Summons leave, a new group rolls initiative, and turns begin."""
    casters = {key: sheet.character for key, sheet in fight.party.items()}
    fight.encounter = fight.encounter.without_lapsed_summons(casters)
    if fight.encounter.stage != "setup":
        roll_for_groups(fight)
    begin_turns(fight)


def _without_the_absent(state: FightState) -> FightState:
    """Drops the characters who have died or retired since the last order, and adds any newcomer to the encounter."""
    party = {key: sheet for key, sheet in state.party.items() if sheet.character.active}
    return replace(state, party=party, encounter=state.encounter.with_party(party))
