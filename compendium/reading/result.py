"""The result of reading a Talent list, and the checks that every Talent passes whatever its format."""

from dataclasses import dataclass, field

from rules.values import refuse

MAX_TALENTS = 20_000
MAX_NAME = 200
MAX_DESCRIPTION = 5000
MAX_LISTED = 20


@dataclass(frozen=True)
class ReadTalent:
    name: str
    types: tuple[str, ...]
    description: str
    tags: tuple[str, ...]
    requires: tuple[str, ...]
    place: str = field(default="", compare=False)

    def fault(self) -> str | None:
        if not self.name:
            return "It has no name."
        if max(map(len, (self.name, *self.tags, *self.requires))) > MAX_NAME:
            return f"Its name, a tag or a prerequisite is longer than {MAX_NAME} characters."
        if len(self.description) > MAX_DESCRIPTION:
            return f"Its description is longer than {MAX_DESCRIPTION:,} characters."
        if max(len(self.tags), len(self.requires)) > MAX_LISTED:
            return f"It has more than {MAX_LISTED} tags or prerequisites."
        return None


@dataclass(frozen=True)
class Remark:
    """A note for the user about a piece of the file: where it is ("Line 4", "Row 7") and what is wrong."""

    place: str
    text: str
    reason: str


@dataclass
class Reading:
    """The Talents read from a file.

    `unplaced` is text that is in no Talent; `doubts` are guesses worth a look before saving.
    """

    talents: list[ReadTalent] = field(default_factory=list)
    unplaced: list[Remark] = field(default_factory=list)
    doubts: list[Remark] = field(default_factory=list)
    _places: dict[str, str] = field(default_factory=dict, repr=False, compare=False)

    def add(self, talent: ReadTalent) -> str | None:
        """Add a Talent, or return the reason why it cannot be added."""
        if fault := talent.fault():
            return fault
        key = talent.name.casefold()
        if key in self._places:
            return f"{talent.name} is already in the list ({self._places[key]}), and the first one is kept."
        if len(self.talents) == MAX_TALENTS:
            refuse("too_many", f"One import takes at most {MAX_TALENTS:,} Talents.")
        self._places[key] = talent.place
        self.talents.append(talent)
        if not talent.description:
            self.doubts.append(Remark(talent.place, talent.name, "It has no description."))
        if not talent.types:
            self.doubts.append(Remark(talent.place, talent.name, "It has no type."))
        return None
