from campaigns.models import Campaign
from rules.emberwatch.book import Book
from rules.emberwatch.house_rules import DEFAULT_RULES
from rules.emberwatch.starter import STARTER_TALENTS
from rules.emberwatch.talents import TALENTS


def book_for(owner_id: int, campaign: Campaign | None) -> Book:
    """What is on offer to one user's character, at one table or at none."""
    rules = campaign.rules if campaign else DEFAULT_RULES
    return Book(rules, {**TALENTS, **STARTER_TALENTS} if rules.starter_talents else TALENTS)
