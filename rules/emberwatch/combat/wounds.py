"""What has been done to a creature. HP and Soak are stored as losses, so both rise with their maximums."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.combat.markers import Marker
from rules.values import Value, Whole

# The sources of Soak boxes, in the order in which they are spent. The first two are temporary.
SoakSource = Literal["fortified", "temporary", "shield", "armor", "body"]
Loss = Annotated[int, Field(ge=0, le=10**7)]
Points = Annotated[Whole, Field(ge=1, le=100_000)]
Boxes = Annotated[Whole, Field(ge=0, le=999)]


class Wounds(Value):
    damage: Loss = 0
    soak_spent: dict[SoakSource, Loss] = {}
    temporary_soak: Loss = 0
    stable: bool = False
    dead: bool = False
    defending: bool = False
    # Whether the creature has Dodged this round, as a reminder that its Reaction is used.
    dodged: bool = False
    # With no tracker: one End turn has passed since the Defend, so the next ends it.
    defend_waning: bool = False
    markers: tuple[Marker, ...] = ()
    # By item id: the boxes of a shield or an armor that were spent before it was handed over.
    handed_spent: dict[int, Loss] = {}

    def refilled(self, *sources: SoakSource) -> "Wounds":
        return self.but(soak_spent={source: n for source, n in self.soak_spent.items() if source not in sources})
