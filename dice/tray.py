"""The dice tray, which shows on a sheet the roll that the page's address names."""

from urllib.parse import parse_qsl, urlencode, urlsplit

ROLLED = "rolled"


def showing(address: str, roll_id: str = "") -> str:
    """Return the URL changed to show this roll in the dice tray or, with no roll, to hide the tray."""
    page = urlsplit(address)
    query = [pair for pair in parse_qsl(page.query, keep_blank_values=True) if pair[0] != ROLLED]
    return page._replace(query=urlencode([*query, (ROLLED, roll_id)] if roll_id else query)).geturl()
