"""The Table: the house rules, dice and campaign facts under which an action is decided."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.emberwatch.book import Book
from rules.emberwatch.house_rules import HouseRules
from rules.values import Dice


@dataclass(frozen=True)
class Table:
    """All that deciding an action needs besides the character: the Book, the dice and the campaign's situation."""

    book: Book
    dice: Dice
    # Outside a campaign, the owner is their own GM.
    as_gm: bool = True
    in_campaign: bool = False
    session_running: bool = False
    # The XP that purchases waiting for approval have set aside.
    held_xp: int = 0
    # Whether the character is in a fight that the tracker runs. It is asked only when it matters.
    tracked: Callable[[], bool] = lambda: False

    @property
    def rules(self) -> HouseRules:
        return self.book.rules

    @property
    def spending_needs_approval(self) -> bool:
        spending = self.rules.spending
        return not self.as_gm and (spending == "approval" or (spending == "between-sessions" and self.session_running))
