"""The tabs of a campaign's pages, the pages under each, and the lengths that its forms allow."""

from typing import NamedTuple

from accounts.models import LONGEST_NICKNAME
from campaigns.discord.webhooks import LONGEST_WEBHOOK_ADDRESS
from campaigns.models import Member
from common.jinja import url

# Each tab's pages: the URL's name, the label, and whether it is for the GM alone. A tab opens its first page.
TABS = {
    "Table": (("party:table", "Table", False),),
    "Party": (
        ("party:characters", "Characters", False),
        ("party:coverage", "Who is best", False),
        ("party:stash", "Stash", False),
    ),
    "Prep": (
        ("encounters:prep", "Next fight", True),
        ("encounters:creatures", "Bestiary", True),
        ("party:notes", "Notes", True),
        ("encounters:reference", "Tables", True),
    ),
    "Journal": (
        ("party:sessions", "Sessions", False),
        ("party:rolls", "Rolls", False),
        ("party:requests", "Requests", False),
        ("party:handouts", "Handouts", False),
        ("party:hook", "Hook", False),
    ),
    "Setup": (
        ("party:members", "Players", False),
        ("party:house_rules", "House rules", False),
        ("party:library", "Library", False),
        ("party:display_link", "TV", True),
        ("party:settings", "Settings", True),
    ),
}


class Tab(NamedTuple):
    address: str
    label: str
    is_current: bool


def tabs_of_campaign(member: Member, path: str) -> tuple[list[Tab], list[Tab]]:
    """The tabs that this member sees, and the pages of the tab that `path` is under."""
    tabs, current_pages = [], []
    for tab, rows in TABS.items():
        labels = {url(name, member.campaign_id): label for name, label, gm_only in rows if member.is_gm or not gm_only}
        # Only Prep's pages have pages beneath them.
        pages = [Tab(at, label, path.startswith(at) if tab == "Prep" else path == at) for at, label in labels.items()]
        if is_current := any(page.is_current for page in pages):
            current_pages = pages
        if pages:
            tabs.append(Tab(pages[0].address, tab, is_current))
    return tabs, current_pages


GLOBALS = {
    "LONGEST_NICKNAME": LONGEST_NICKNAME,
    "LONGEST_WEBHOOK_ADDRESS": LONGEST_WEBHOOK_ADDRESS,
    "tabs_of_campaign": tabs_of_campaign,
}
