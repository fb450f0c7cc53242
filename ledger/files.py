"""Reads an exported file of either game, checking its format and version."""

import json
from typing import Any, TypeVar

from pydantic import ValidationError

from common import limits
from common.files import refuse_other_files, validate_file
from common.problems import refusals_from
from rules.formats import version_of
from rules.values import Refused, Value, refuse

File = TypeVar("File", bound=Value)


def _parsed(data: bytes) -> Any:
    try:
        # Given bytes, this reads UTF-8, -16 and -32, with or without a byte-order mark.
        return json.loads(data)
    except json.JSONDecodeError as error:
        refuse("damaged", f"The file is damaged or is not JSON: see line {error.lineno}, column {error.colno}.")
    except UnicodeDecodeError as error:
        refuse("damaged", f"The file is not UTF-8 text: see byte {error.start:,}. Save it as UTF-8 and try again.")
    except (RecursionError, ValueError):
        refuse("damaged", "The file is damaged: it is nested too deeply, or holds a number that cannot be read.")


def read_file(data: bytes, model: type[File], what: str) -> File:
    """Parse and validate an exported file as `model`.

    Its `format` and `version` defaults are what this release writes.
    """
    limits.CHARACTER_FILE.check(len(data))
    refuse_other_files(data, model.model_fields["format"].default)
    content = _parsed(data)
    if not isinstance(content, dict) or content.get("format") != model.model_fields["format"].default:
        refuse("wrong_format", f"That is not {what}: its “format” is not “{model.model_fields['format'].default}”.")
    version, newest = content.get("version"), version_of(content["format"])
    if type(version) is not int or version < 1:
        refuse("damaged", "The file is damaged: its “version” is missing or is not a whole number from 1 up.")
    if version > newest:
        refuse("too_new", f"The file is too new: this server reads versions up to {newest}. Upgrade it first.")
    try:
        return validate_file(model, content, version)
    except ValidationError as error:
        raise Refused(*refusals_from(error, "The file")) from error
