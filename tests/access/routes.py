"""Every route, and what each role gets from it. A module in rows/ lists those of the package that it is named for."""

import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from django.core.files.uploadedfile import SimpleUploadedFile

# The request did what it asks for. A refusal of any kind, such as a 422, is not OK.
OK = "ok"
# A 401 from the API, or a redirect to the sign-in page.
SIGN_IN = "sign in"
PLACEHOLDER = re.compile(r"\{(\w+)[\w.\[\]]*\}")
BRIN, CAMPAIGN = "/characters/{brin.pk}", "/campaigns/{campaign.pk}"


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
# For what the whole party can see, such as Ann's place or her roll: a fellow player is refused, not told it is missing.
ANN_AND_GM = Who(SIGN_IN, 404, 403, OK, OK)


@dataclass(frozen=True)
class Row:
    """One request, and what each role gets. It must succeed for every role that is OK.

    In `route` and in the body's text, "{brin.pk}" is filled in from the fixture of that name. A `Path` in a form's
    body is uploaded. `given` names the fixtures, with spaces between, for any other state that the request needs.

    Any method but GET must change what is stored, unless `stores_nothing` says why it does not, as in "a preview".
    """

    route: str
    who: Who
    body: dict | list | bytes | None = None
    given: str = ""
    stores_nothing: str = ""

    @property
    def method(self):
        return self.route.split()[0]

    @property
    def path(self):
        return self.route.split()[1]

    def prepare(self, request):
        """Sets up the fixtures that the row needs, and returns its path and body, filled in."""
        for name in self.given.split():
            request.getfixturevalue(name)
        return filled(self.path, request), filled(self.body, request)


def filled(value, request):
    if isinstance(value, dict):
        return {key: filled(each, request) for key, each in value.items()}
    if isinstance(value, list):
        return [filled(each, request) for each in value]
    if isinstance(value, Path):
        return SimpleUploadedFile(value.name, value.read_bytes())
    if isinstance(value, str):
        return PLACEHOLDER.sub(lambda found: found[0].format(**{found[1]: request.getfixturevalue(found[1])}), value)
    return value


def all_rows():
    modules = sorted(Path(__file__).parent.glob("rows/[a-z]*.py"))
    return [row for path in modules for row in import_module(f"tests.access.rows.{path.stem}").ROWS]
