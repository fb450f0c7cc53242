"""Upgrades and validates the files that users import, and recognises one given to the wrong importer.

A file's `version` is that of its own layout. The stored things in it have their own, in `versions`.
"""

import re
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, StrictInt, ValidationInfo

from rules import formats
from rules.values import Value, refuse

File = TypeVar("File", bound=Value)

# A file's `versions` field. It always validates to the current versions, since the parts are upgraded as they are read.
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
_WHERE_LISTS_GO = "A list of Talents, gear or stat blocks is imported under Compendium, My library."
_LINES_OF_TEXT = re.compile(rb"\s*+[^{\[\n]+\n[^{]{10}")
_FORMAT = re.compile(rb'"format"\s*:\s*"([a-z-]+)"')


def refuse_other_files(data: bytes, wanted: str) -> None:
    """Refuse one of our own files that was given to the wrong importer, and say where it goes.

    `wanted` is the format of the JSON file that the importer takes, or "" for a list.
    """
    start = data[:4000].replace(b"\0", b"")
    if start.startswith(b"PK") and b"tables/accounts.user.jsonl" in data[-20_000:]:
        refuse("wrong_format", "This is a backup of a whole server. Restore it with “emberwatch restore”.")
    if wanted and start.startswith(b"PK"):
        if b"xl/workbook" in data[-20_000:]:
            refuse("wrong_format", f"This is a workbook. {_WHERE_LISTS_GO}")
        refuse("wrong_format", "This is a zip file. Unpack it, and choose one .json file from it.")
    if start.startswith(b"%PDF"):
        instead = "Choose the exported .json file" if wanted else "Paste its text"
        refuse("wrong_format", f"This is a PDF, which cannot be imported. {instead}.")
    if wanted and _LINES_OF_TEXT.match(start):
        refuse("wrong_format", f"This is text or a table, not JSON. {_WHERE_LISTS_GO}")
    found = _FORMAT.search(start) if b"{" in start[:20] else None
    if found and (name := found[1].decode()) in OUR_FILES and name != wanted:
        refuse("wrong_format", f"This is {OUR_FILES[name]}.")
