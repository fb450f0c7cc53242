"""The pack: a whole library as one versioned file, which another user can import."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from common.problems import refusals_from
from compendium.reading.result import MAX_TALENTS
from compendium.reading.text import decode
from rules.emberwatch.talents.talent import Talent
from rules.emberwatch.wealth.items import Item
from rules.values import Refused, Value, Whole, refuse

VERSION = 1


class _Heading(BaseModel):
    format: Literal["emberwatch-pack"]
    version: Annotated[Whole, Field(ge=1)]


class Pack(Value):
    format: Literal["emberwatch-pack"]
    version: int
    talents: Annotated[tuple[Talent, ...], Field(max_length=MAX_TALENTS, fail_fast=True)] = ()
    gear: Annotated[tuple[Item, ...], Field(max_length=MAX_TALENTS, fail_fast=True)] = ()


def read_pack(data: bytes) -> Pack:
    text = decode(data)
    try:
        version = _Heading.model_validate_json(text).version
        if version > VERSION:
            refuse("too_new", f"This pack is too new: it is version {version}, and this site reads up to {VERSION}.")
        return Pack.model_validate_json(text)
    except ValidationError as error:
        raise Refused(*refusals_from(error, whole="The pack")) from None
