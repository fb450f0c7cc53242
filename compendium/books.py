from dataclasses import dataclass
from typing import Any

from campaigns.models import Campaign
from compendium.kinds import GEAR, TALENT, Kind
from compendium.shelves import Shelf
from rules.emberwatch.book import Book
from rules.emberwatch.house_rules import DEFAULT_RULES
from rules.emberwatch.items import Item
from rules.emberwatch.talents import Talent


@dataclass(frozen=True, kw_only=True)
class ShelvedBook(Book):
    """A Book whose Talents and gear can also be searched."""

    talents: Shelf[Talent]
    items: Shelf[Item]

    def shelf(self, kind: Kind[Any]) -> Shelf[Any]:
        return self.talents if kind is TALENT else self.items


def book_for(owner_id: int | None, campaign: Campaign | None) -> ShelvedBook:
    """What is on offer to one user's character, at one table or at none. Making it takes no query."""
    rules, campaign_id = (campaign.rules, campaign.pk) if campaign else (DEFAULT_RULES, None)
    talents = Shelf(TALENT, owner_id, campaign_id, starter=rules.starter_talents)
    return ShelvedBook(rules=rules, talents=talents, items=Shelf(GEAR, owner_id, campaign_id))
