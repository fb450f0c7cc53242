"""Ready-made builds to start from. Each is whole: no pick is left, and a caster has saved spells."""

from rules.emberwatch.creation.build import Build
from rules.emberwatch.definitions import keyed, read_data
from rules.values import Value


class ReadyMade(Value):
    key: str
    role: str
    pitch: str
    # Answers to the four concept questions.
    concept: dict[str, str]
    build: Build


_data = read_data("ready_made")

READY_MADE = keyed(ReadyMade, _data["characters"])
NAMES: dict[str, list[str]] = _data["names"]
