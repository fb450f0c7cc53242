from typing import Annotated

from pydantic import BeforeValidator, Field

from rules.values import Name, Value

MAX_ASSETS = 200


def _split_at_commas(tags: object) -> object:
    """Split tags at commas, as a form sends them all in one field."""
    if isinstance(tags, list | tuple) and all(isinstance(tag, str) for tag in tags):
        return list(dict.fromkeys(word.strip() for tag in tags for word in tag.split(",") if word.strip()))
    return tags


Tags = Annotated[tuple[Name, ...], Field(max_length=10), BeforeValidator(_split_at_commas)]


class Asset(Value):
    """A piece of loot or a favour, with a name and tags but no price."""

    id: Annotated[int, Field(ge=1, le=10**7)]
    name: Name
    tags: Tags = ()
