"""The site's Jinja environment: the shared one, with the filters and globals of each app's `jinja` module."""

from typing import Any

import campaigns.jinja
import characters.jinja
import dice.jinja
import emberfall.jinja
import encounters.jinja
import party.jinja
import sheets.jinja
from common.jinja import Environment

APPS = (campaigns.jinja, characters.jinja, dice.jinja, encounters.jinja, sheets.jinja, party.jinja, emberfall.jinja)


class SiteEnvironment(Environment):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        for app in APPS:
            self.filters.update(getattr(app, "FILTERS", {}))
            self.globals.update(app.GLOBALS)
