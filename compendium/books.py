"""Builds the Book for a character: house rules, with the Talents and gear on offer."""

from dataclasses import dataclass
from typing import Any

from campaigns.models import Campaign
from compendium.catalogues import Catalogue
from compendium.kinds import GEAR, TALENT, Kind
from rules.emberwatch.book import Book
from rules.emberwatch.house_rules import DEFAULT_RULES
from rules.emberwatch.talents.talent import Talent
from rules.emberwatch.wealth.items import Item


@dataclass(frozen=True, kw_only=True)
class SearchableBook(Book):
    """A Book whose Talents and gear can also be searched."""

    talents: Catalogue[Talent]
    items: Catalogue[Item]

    def catalogue(self, kind: Kind[Any]) -> Catalogue[Any]:
        return self.talents if kind is TALENT else self.items

    shelf = catalogue  # Its released name.


def book_for(owner_id: int | None, campaign: Campaign | None) -> SearchableBook:
    """Build the Book for one user's character, in a campaign or outside one. It takes no query until it is read."""
    rules, campaign_id = (campaign.rules, campaign.pk) if campaign else (DEFAULT_RULES, None)
    talents = Catalogue(TALENT, owner_id, campaign_id, starter=rules.starter_talents)
    return SearchableBook(rules=rules, talents=talents, items=Catalogue(GEAR, owner_id, campaign_id))
