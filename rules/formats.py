"""The version of each kind of stored JSON, and the steps that upgrade old data as it is read.

A format is known by its name, such as "roll" or "emberwatch state", and is at version 1 until it has a step.
"""

from collections.abc import Callable, Mapping
from typing import Any

from rules.frozen import frozen
from rules.values import Refusal, Refused, refuse

# Takes plain JSON of one version and returns that of the next. Like a migration, it is never edited once released,
# and it uses no class or table that may change later.
Step = Callable[[Any], Any]

# Each format's steps in order: the first leads from version 1 to 2.
UPGRADES: Mapping[str, tuple[Step, ...]] = frozen({})

# From version 2 on, stored JSON names its version under this key. What is not an object is put under `_CONTENT`.
_VERSION, _CONTENT = "$version", "$content"


def version_of(name: str) -> int:
    """The version of a format that this code reads and writes."""
    return 1 + len(UPGRADES.get(name, ()))


def current_versions() -> dict[str, int]:
    """Return the version of each format that is past version 1, for a file or a backup to record."""
    return {name: version_of(name) for name in UPGRADES}


def upgrade(name: str, data: Any, version: int) -> Any:
    """Bring data from `version` to the current one. Refuses a newer version."""
    if version > (newest := version_of(name)):
        refuse(
            "too_new",
            f"This {name} is too new: it is version {version}, and this server reads up to {newest}. "
            "Upgrade the server first.",
        )
    for reached, step in enumerate(UPGRADES.get(name, ())[version - 1 :], version):
        try:
            data = step(data)
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            # A file can hold anything, and is checked only after its upgrade.
            raise Refused(
                Refusal("damaged", f"This {name} is damaged: it is not a valid version {reached}.")
            ) from error
    return data


def stamp(name: str, data: Any) -> Any:
    """Mark current data with its format's version, for storing. Version 1 is left unmarked."""
    if (version := version_of(name)) == 1:
        return data
    return (data if isinstance(data, dict) else {_CONTENT: data}) | {_VERSION: version}


def read(name: str, stored: Any) -> Any:
    """Upgrade stored data to the current version, removing the mark that `stamp` gave it."""
    if isinstance(stored, dict) and _VERSION in stored:
        data = dict(stored)
        version = data.pop(_VERSION)
        return upgrade(name, data.get(_CONTENT, data), version)
    return upgrade(name, stored, 1) if name in UPGRADES else stored
