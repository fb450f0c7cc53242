from typing import Annotated

from pydantic import Field

from rules.values import Name, Value


class Asset(Value):
    """Loot, held as a story and not as coin."""

    id: int
    name: Name
    tags: Annotated[tuple[Name, ...], Field(max_length=10)] = ()
