"""What has been done to a creature. HP and Soak are stored as losses, so both rise with their maximums."""

from typing import Annotated, Literal

from pydantic import Field

from rules.values import Value

# In the order in which they are spent.
SoakSource = Literal["temporary", "shield", "armor", "body"]
Loss = Annotated[int, Field(ge=0, le=10**7)]


class Wounds(Value):
    damage: Loss = 0
    soak_spent: dict[SoakSource, Loss] = {}
    temporary_soak: Loss = 0
    stable: bool = False
    dead: bool = False
