"""The Book: the house rules, Talents and gear that a character plays with."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.emberwatch.house_rules import DEFAULT_RULES, HouseRules
from rules.emberwatch.talents.talent import TALENTS, Talent
from rules.emberwatch.wealth.items import ITEMS, Item


@dataclass(frozen=True)
class Book:
    """What one campaign plays with: its house rules, and the Talents and gear on offer there."""

    rules: HouseRules = DEFAULT_RULES
    talents: Mapping[str, Talent] = field(default_factory=lambda: TALENTS)
    items: Mapping[str, Item] = field(default_factory=lambda: ITEMS)
