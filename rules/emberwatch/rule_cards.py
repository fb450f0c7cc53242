"""Short reminders of the rules, for looking up in play."""

from collections.abc import Mapping

from rules.emberwatch.definitions import keyed, read_data
from rules.values import Value


class RuleCard(Value):
    key: str
    name: str
    chapter: str
    # In Markdown.
    text: str
    # Other words that a search finds it by.
    also: str = ""
    # The keys of related cards.
    see: tuple[str, ...] = ()


RULE_CARDS: Mapping[str, RuleCard] = keyed(RuleCard, read_data("rule_cards"))
