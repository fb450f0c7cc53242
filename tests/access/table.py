"""The table of routes by roles. Each module in rows/ adds the rows of one subject."""

import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

# Let in: any answer but a refusal of access or a server error. A 422 counts, since it comes after the check.
OK = "ok"
# A 401 from the API, or a redirect to the sign-in page.
SIGN_IN = "sign in"
PLACEHOLDER = re.compile(r"\{(\w+)[\w.\[\]]*\}")


class Who(NamedTuple):
    """What each of the cast gets, for something that is Brin's, Ann's or their campaign's."""

    anonymous: str | int
    sam: str | int  # A stranger.
    ben: str | int  # A fellow player.
    ann: str | int  # The owner.
    gail: str | int  # The GM.


ANYONE = Who(OK, OK, OK, OK, OK)
SIGNED_IN = Who(SIGN_IN, OK, OK, OK, OK)
MEMBERS = Who(SIGN_IN, 404, OK, OK, OK)
CAMPAIGN_GM = Who(SIGN_IN, 404, 403, 403, OK)
OWNER_AND_GM = Who(SIGN_IN, 404, 404, OK, OK)
OWNER = Who(SIGN_IN, 404, 404, OK, 403)
CHARACTER_GM = Who(SIGN_IN, 404, 404, 403, OK)
PRIVATE = Who(SIGN_IN, 404, 404, OK, 404)


@dataclass(frozen=True)
class Row:
    """In `route` and in the body's text, "{brin.pk}" is filled in from the fixture of that name."""

    route: str
    who: Who
    body: dict | list | bytes | None = None

    @property
    def method(self):
        return self.route.split()[0]

    @property
    def path(self):
        return self.route.split()[1]


def filled(value, request):
    if isinstance(value, dict):
        return {key: filled(each, request) for key, each in value.items()}
    if isinstance(value, list):
        return [filled(each, request) for each in value]
    if isinstance(value, str):
        return PLACEHOLDER.sub(lambda found: found[0].format(**{found[1]: request.getfixturevalue(found[1])}), value)
    return value


def all_rows():
    modules = sorted(Path(__file__).parent.glob("rows/[a-z]*.py"))
    return [row for path in modules for row in import_module(f"tests.access.rows.{path.stem}").ROWS]
