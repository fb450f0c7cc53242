"""The pack: a whole library as one versioned file, which another user can import."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import from_json

from common.files import Versions, stored_as, validate_file
from common.problems import refusals_from
from compendium.kinds import GEAR, TALENT
from compendium.reading.result import MAX_TALENTS
from compendium.reading.text import decode
from rules.emberwatch.combat.stat_blocks import StatBlock
from rules.emberwatch.talents.talent import Talent
from rules.emberwatch.wealth.items import Item
from rules.formats import version_of
from rules.values import Refused, Value, Whole, refuse

VERSION = version_of("emberwatch-pack")

_FiledTalent = Annotated[Talent, stored_as(TALENT.format_name)]
_FiledItem = Annotated[Item, stored_as(GEAR.format_name)]
_FiledBlock = Annotated[StatBlock, stored_as("stat block")]


class _Heading(BaseModel):
    format: Literal["emberwatch-pack"]
    version: Annotated[Whole, Field(ge=1)]


class Pack(Value):
    format: Literal["emberwatch-pack"]
    version: int
    versions: Versions = {}
    talents: Annotated[tuple[_FiledTalent, ...], Field(max_length=MAX_TALENTS, fail_fast=True)] = ()
    gear: Annotated[tuple[_FiledItem, ...], Field(max_length=MAX_TALENTS, fail_fast=True)] = ()
    stat_blocks: Annotated[tuple[_FiledBlock, ...], Field(max_length=MAX_TALENTS, fail_fast=True)] = ()


def read_pack(data: bytes) -> Pack:
    text = decode(data)
    try:
        version = _Heading.model_validate_json(text).version
        if version > VERSION:
            refuse("too_new", f"This pack is too new: it is version {version}, and this site reads up to {VERSION}.")
        return validate_file(Pack, from_json(text), version)
    except ValidationError as error:
        raise Refused(*refusals_from(error, whole="The pack")) from None
