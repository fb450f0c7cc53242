"""Reads a draft from an account's data download: a build with its prose, and no format name."""

import json

from pydantic import ValidationError

from characters.prose import FieldName
from common import limits
from common.problems import refusals_from
from rules.emberwatch.creation.build import Build
from rules.values import Refused


class DraftFile(Build):
    concept: dict[FieldName, str]


def read_draft(data: bytes) -> DraftFile | None:
    """Return the draft in a file, or None if the file is anything else."""
    limits.CHARACTER_FILE.check(len(data))
    if b'"concept"' not in data:  # This spares a long ledger from being parsed twice.
        return None
    try:
        content = json.loads(data)
    except (RecursionError, ValueError):
        return None
    if not isinstance(content, dict) or "format" in content or not {"concept", "method"} <= content.keys():
        return None
    try:
        return DraftFile.model_validate(content)
    except ValidationError as error:
        raise Refused(*refusals_from(error, "The file")) from error
