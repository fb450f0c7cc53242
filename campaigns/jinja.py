"""The tabs of a campaign's pages, for templates/campaigns/_tabs.html."""

from campaigns.models import Member
from common.jinja import url

# The URL's name, the label, and whether it is for the GM alone.
TABS = (
    ("party:screen", "Party", False),
    ("encounters:tracker", "Encounter", False),
    ("party:rolls", "Rolls", False),
    ("party:sessions", "Sessions", False),
    ("party:coverage", "Who is best", False),
    ("party:stash", "Stash", False),
    ("party:hook", "Hook", False),
    ("party:notes", "Notes", True),
    ("encounters:reference", "Reference", False),
    ("party:members", "Players", False),
    ("party:house_rules", "House rules", False),
    ("party:library", "Library", False),
    ("party:settings", "Settings", True),
)


def tabs_of_campaign(member: Member, path: str) -> list[tuple[str, str, bool]]:
    """The address and label of each tab that this member sees, and whether the page at `path` is under it."""
    labels = {url(name, member.campaign_id): label for name, label, gm_only in TABS if member.is_gm or not gm_only}
    current = max((address for address in labels if path.startswith(address)), key=len, default="")
    return [(address, label, address == current) for address, label in labels.items()]


GLOBALS = {"tabs_of_campaign": tabs_of_campaign}
