"""Checks that the fields of a homebrew Talent or item agree with one another."""

from rules.emberwatch.modifiers import CHOICE, STATS
from rules.emberwatch.talents.talent import Talent
from rules.emberwatch.wealth.items import Item


def inconsistency(thing: Talent | Item) -> str | None:
    """Describe what is inconsistent between an entry's fields, or return None."""
    if isinstance(thing, Item):
        choices, modifiers = {}, [*thing.modifiers, *(each for secret in thing.hidden for each in secret.modifiers)]
        if thing.max_cost is not None and thing.max_cost < thing.cost:
            return "the top of its Cost range is below its Cost."
    else:
        choices, modifiers = dict(thing.choices), [*thing.modifiers]
        if len({counter.name for counter in thing.counters}) < len(thing.counters):
            return "two of its counters have the same name."
        if thing.choice_changes_at_rest and not thing.choice:
            return "it has no choice to change at a Rest."
    for modifier in modifiers:
        stat = STATS[modifier.stat]
        if modifier.target == CHOICE and not (choices and choices.keys() <= stat.targets.keys()):
            return f"“{stat.name}” applies to what is chosen, but nothing of that kind is chosen when taking it."
    return None
