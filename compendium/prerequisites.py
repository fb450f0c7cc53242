"""Prerequisites between Talents: refusing cycles, and the tree that shows them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

from compendium.keys import in_order, name_from
from compendium.kinds import Card
from rules.emberwatch.talents.prerequisites import in_words, options_of, talent_keys
from rules.values import Refusal, Refused

# A chain is drawn this deep. Its last Talent's own page shows the rest.
MAX_DEPTH = 12
_MOST_NAMED = 8


def refuse_cycles(cards: Mapping[str, Card]) -> None:
    try:
        TopologicalSorter({key: _without_choice(card) for key, card in cards.items()}).prepare()
    except CycleError as error:
        first, *rest = (cards[key].name for key in reversed(error.args[1]))
        shown = rest if len(rest) <= _MOST_NAMED else [*rest[: _MOST_NAMED - 2], "more", rest[-1]]
        chain = f"{first} needs {', which needs '.join(shown)}"
        raise Refused(Refusal("cycle", f"These prerequisites go in a circle: {chain}. Remove one of them.")) from None


def _without_choice(card: Card) -> list[str]:
    """List the keys of the Talents that this one strictly requires.

    Prerequisites with alternatives are left out, as a cycle through one can be avoided.
    """
    return talent_keys(each for each in card.requires if len(options_of(each)) == 1)


def needing(key: str, cards: Mapping[str, Card]) -> list[str]:
    """The names of the Talents that could not be taken without this one."""
    return sorted(card.name for card in cards.values() if key in _without_choice(card))


@dataclass
class Branch:
    card: Card
    # What it needs besides the Talent that it hangs from.
    also_needs: list[str]
    branches: list["Branch"] = field(default_factory=list)
    goes_on: bool = False


class Tree:
    """The tree of prerequisites.

    A Talent appears under every one that it needs, but its own branch is drawn only once.
    """

    def __init__(self, cards: Mapping[str, Card]) -> None:
        self.cards = cards
        self._leads_to: dict[str, list[Card]] = defaultdict(list)
        for card in sorted(cards.values(), key=lambda card: in_order(card.sort_name)):
            for key in talent_keys(card.requires):
                self._leads_to[key].append(card)

    @property
    def roots(self) -> list[Card]:
        starts = (self.cards[key] for key in self._leads_to if key in self.cards)
        roots = [card for card in starts if not any(key in self.cards for key in talent_keys(card.requires))]
        return sorted(roots, key=lambda card: in_order(card.sort_name))

    def grown_from(self, root: Card) -> Branch:
        top, drawn = Branch(root, []), {root.key}
        level = [top]
        for _ in range(MAX_DEPTH):
            below = []
            for branch in level:
                for card in self._leads_to.get(branch.card.key, ()):
                    besides = [in_words(each, self._name) for each in card.requires if each != branch.card.key]
                    branch.branches.append(Branch(card, besides))
                    if card.key not in drawn:
                        drawn.add(card.key)
                        below.append(branch.branches[-1])
            level = below
        for branch in level:
            branch.goes_on = branch.card.key in self._leads_to
        return top

    def _name(self, key: str) -> str:
        return self.cards[key].name if key in self.cards else name_from(key)
