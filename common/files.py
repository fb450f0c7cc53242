"""Versions in the files that users export and import.

A file's `version` is that of its own layout. The stored things in it have their own, in `versions`.
"""

from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, StrictInt, ValidationInfo

from rules import formats
from rules.values import Value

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
