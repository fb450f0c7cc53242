"""Versions in the files that users export and import.

A file's `version` is that of its own layout. The stored things in it have their own, in `versions`.
"""

import re
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, StrictInt, ValidationInfo

from rules import formats
from rules.values import Value, refuse

File = TypeVar("File", bound=Value)

# Whatever it is given, it comes to today's versions, since a file's parts are upgraded as they are read.
Versions = Annotated[
    dict[str, int],
    AfterValidator(lambda _: formats.current_versions()),
    Field(
        validate_default=True,
        exclude_if=lambda versions: not versions,
        description="The version of each kind of content that is past version 1.",
    ),
]


class _Heading(BaseModel):
    versions: dict[str, Annotated[StrictInt, Field(ge=1)]] = {}


def upgraded_part(name: str, data: Any, info: ValidationInfo) -> Any:
    """Upgrade one part of the file that `validate_file` is reading. In a file that our code builds, it does nothing."""
    heading = info.context
    return formats.upgrade(name, data, heading.versions.get(name, 1)) if isinstance(heading, _Heading) else data


def stored_as(name: str) -> BeforeValidator:
    """Marks a field of a file as holding this stored format."""
    return BeforeValidator(lambda data, info: upgraded_part(name, data, info))


def validate_file(model: type[File], content: dict[str, Any], version: int) -> File:
    """Upgrade a file's layout from `version`, then its parts, and validate it. Its `format` names the layout."""
    name = content["format"]
    content = formats.upgrade(name, content, version) | {"version": formats.version_of(name)}
    return model.model_validate(content, context=_Heading.model_validate(content))


# Each of our own files by its `format`: what it is, and where it is imported.
OUR_FILES = {
    "emberwatch-character": "an Emberwatch character file. Import it under Characters",
    "emberwatch-pack": "a homebrew pack. Import it as a .json file under Compendium, My library",
    "emberfall-party": "an Emberfall party file. Import it under Emberfall",
}
_FORMAT = re.compile(rb'"format"\s*:\s*"([a-z-]+)"')


def refuse_other_files(data: bytes, wanted: str) -> None:
    """Refuse one of our own files that was given to the wrong importer, and say where it goes.

    `wanted` is the format of the JSON file that the importer takes, or "" for a list.
    """
    start = data[:4000].replace(b"\0", b"")
    if start.startswith(b"PK") and b"tables/accounts.user.jsonl" in data[-20_000:]:
        refuse("wrong_format", "This is a backup of a whole server. Restore it with “emberwatch restore”.")
    if wanted and start.startswith(b"PK"):
        refuse("wrong_format", "This is a zip file or a workbook. What is imported here is one .json file.")
    if start.startswith(b"%PDF"):
        refuse("wrong_format", "This is a PDF, which cannot be imported. Paste its text, or choose the exported file.")
    found = _FORMAT.search(start) if b"{" in start[:20] else None
    if found and (name := found[1].decode()) in OUR_FILES and name != wanted:
        refuse("wrong_format", f"This is {OUR_FILES[name]}.")
