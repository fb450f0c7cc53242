"""Reads an exported file of either game, checking its format and version."""

import json
from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import to_json, to_jsonable_python

from common import limits
from common.files import refuse_other_files, validate_file
from common.problems import refusals_from
from ledger.portable import FiledLine
from rules.formats import version_of
from rules.values import Refused, Value, refuse

File = TypeVar("File", bound=Value)

# Validation describes every fault in a state or a line, at about a kilobyte each. A real one has a few thousand values.
MOST_VALUES = 200_000
# An empty object is one fault for each field that it lacks.
_VALUES_PER_OBJECT = 10


def _parsed(data: bytes) -> Any:
    try:
        # Given bytes, this reads UTF-8, -16 and -32, with or without a byte-order mark.
        # The hook is Python code, so other requests get the interpreter while a large file is read.
        return json.loads(data, object_hook=lambda fields: fields)
    except json.JSONDecodeError as error:
        refuse("damaged", f"The file is damaged or is not JSON: see line {error.lineno}, column {error.colno}.")
    except UnicodeDecodeError as error:
        refuse("damaged", f"The file is not UTF-8 text: see byte {error.start:,}. Save it as UTF-8 and try again.")
    except (RecursionError, ValueError):
        refuse("damaged", "The file is damaged: it is nested too deeply, or holds a number that cannot be read.")


def _values_in(part: Any) -> int:
    count, waiting = 0, [part]
    while waiting and count <= MOST_VALUES:
        value = waiting.pop()
        count += _VALUES_PER_OBJECT if isinstance(value, dict) else 1
        waiting += value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return count


def _refuse_oversized_parts(content: dict[str, Any]) -> None:
    lines = content["ledger"] if isinstance(content.get("ledger"), list) else []
    if len(lines) > limits.LEDGER_LINES.most:
        refuse("limit", f"A ledger can have {limits.LEDGER_LINES.most:,} lines, and the file’s has {len(lines):,}.")
    if any(_values_in(part) > MOST_VALUES for part in [content | {"ledger": None}, *lines]):
        refuse("damaged", "The file is damaged: one part of it holds far more than a sheet can.")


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
    _refuse_oversized_parts(content)
    try:
        return validate_file(model, content, version)
    except ValidationError as error:
        raise Refused(*refusals_from(error, "The file")) from error


def written(file: dict[str, Any]) -> bytes:
    """An exported file as JSON. If it is too large to import, its lines leave out each field that has its default."""
    data = _with_lines(file, file["ledger"])
    if len(data) <= limits.CHARACTER_FILE.most_bytes:
        return data
    optional = {name: field for name, field in FiledLine.model_fields.items() if not field.is_required()}
    defaults = {name: to_jsonable_python(field.default) for name, field in optional.items()}
    lines = ({name: value for name, value in line.items() if value != defaults.get(name)} for line in file["ledger"])
    return _with_lines(file, lines)


def _with_lines(file: dict[str, Any], lines: Iterable[dict[str, Any]]) -> bytes:
    """Encode a file as JSON with these ledger lines last. They are encoded one by one: see `lines_as_json`."""
    rest = to_json({name: part for name, part in file.items() if name != "ledger"})
    return b'%b,"ledger":[%b]}' % (rest.removesuffix(b"}"), b",".join([to_json(line) for line in lines]))
