"""An encounter that a GM lays out ahead of play."""

from typing import Annotated

from pydantic import Field

from rules.emberwatch.combat.squads import Squad, Squads
from rules.emberwatch.wealth.loot import Treasure
from rules.values import Name, Prose, Value

MAX_LOOT = 50


class Plan(Value):
    name: Name
    enemies: Squads = ()
    loot: Annotated[tuple[Treasure, ...], Field(max_length=MAX_LOOT)] = ()
    notes: Prose = ""

    def joined_by(self, squad: Squad) -> "Plan":
        """Return a copy with these enemies added. They join any squad that has the same stat block."""
        for place, each in enumerate(self.enemies):
            if each.block == squad.block:
                return self.recounted(place, squad.count)
        return self.but(enemies=(*self.enemies, squad))

    def recounted(self, place: int, step: int) -> "Plan":
        squads = (each.but(count=each.count + step * (at == place)) for at, each in enumerate(self.enemies))
        return self.but(enemies=tuple(each for each in squads if each.count > 0))
