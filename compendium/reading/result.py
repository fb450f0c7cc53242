"""The result of reading a Talent list, and the checks that every Talent passes whatever its format."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import Field

from compendium.reading.fields import split_requires, split_tags, split_types
from compendium.reading.text import OTHER_ENCODINGS, tidy, tidy_paragraphs
from rules.emberwatch.combat.stat_blocks import StatBlock
from rules.emberwatch.definitions import one_of
from rules.emberwatch.wealth.items import Item
from rules.values import Line, Prose, Value, refuse

MAX_TALENTS = 20_000
MAX_NAME = 200
MAX_DESCRIPTION = 5000
MAX_LISTED = 20
PARTS = ("types", "description", "tags", "requires")

Holds = Literal["talents", "gear", "stat blocks"]


class Options(Value):
    """The user's overrides of how a list is read. A row is identified by its name in the file."""

    encoding: Annotated[str, one_of({"": "", **OTHER_ENCODINGS}, "encoding")] = ""
    holds: Holds | None = None
    # What each column is, by its heading. An empty one is left out.
    columns: Annotated[dict[str, Line], Field(max_length=200)] = {}
    left_out: Annotated[tuple[str, ...], Field(max_length=MAX_TALENTS)] = ()
    corrections: Annotated[dict[str, dict[Line, Prose]], Field(max_length=1000)] = {}


AS_IT_IS = Options()


@dataclass(frozen=True)
class ReadTalent:
    name: str
    types: tuple[str, ...]
    description: str
    tags: tuple[str, ...]
    requires: tuple[str, ...]
    place: str = field(default="", compare=False)
    # Which of the above the file says anything about. A Talent that is imported again keeps the rest.
    given: frozenset[str] = field(default=frozenset(PARTS), compare=False)

    @classmethod
    def of_parts(cls, name: str, place: str, **parts: Any) -> "ReadTalent":
        """Build a ReadTalent in which empty parts count as not given, for formats that have no columns."""
        return cls(name, **parts, place=place, given=frozenset(part for part, value in parts.items() if value))

    @property
    def cells(self) -> dict[str, str]:
        """The Talent's fields as editable text, for correcting it in the preview."""
        types, tags, requires = " ".join(map(str.title, self.types)), ", ".join(self.tags), "; ".join(self.requires)
        return {"name": self.name, "types": types, "description": self.description, "tags": tags, "requires": requires}

    def corrected(self, cells: Mapping[str, str]) -> "ReadTalent":
        changed = {part for part in PARTS if cells.get(part, self.cells[part]) != self.cells[part]}
        typed = self.cells | dict(cells)
        parts: dict[str, Any] = {
            "types": split_types(typed["types"])[0],
            "description": tidy_paragraphs(typed["description"]),
            "tags": split_tags(typed["tags"]),
            "requires": split_requires(typed["requires"], ()),
        }
        new = {part: parts[part] for part in changed}
        return replace(self, name=tidy(typed["name"]), given=self.given | changed, **new)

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
    gear: list[Item] = field(default_factory=list)
    stat_blocks: list[StatBlock] = field(default_factory=list)
    options: Options = AS_IT_IS
    # The encoding that was used, if it is not Unicode.
    encoding: str = ""
    # For a table: what it lists, and what each heading was taken for.
    holds: Holds = "talents"
    columns: dict[str, str] = field(default_factory=dict)
    # By the name of each thing that was read: its name in the file, and its cells as they could be corrected.
    rows: dict[str, tuple[str, dict[str, str]]] = field(default_factory=dict, repr=False, compare=False)

    def add(self, talent: ReadTalent) -> str | None:
        """Add a Talent, or return the reason why it cannot be added."""
        in_file = talent.name
        if in_file in self.options.left_out:
            return None
        if cells := self.options.corrections.get(in_file):
            talent = talent.corrected(cells)
            if unknown := split_types(cells.get("types", ""))[1]:
                self.doubts.append(Remark(talent.place, talent.name, f"“{unknown}” is not a type, and is left out."))
        if self.options.corrections:
            talent = replace(talent, requires=tuple(map(self._with_corrected_names, talent.requires)))
        if fault := talent.fault() or self.claim(talent.name, talent.place):
            return fault
        self.talents.append(talent)
        self.rows[talent.name] = in_file, talent.cells
        for part, noun in (("description", "description"), ("types", "type")):
            if not getattr(talent, part):
                self.doubts.append(Remark(talent.place, talent.name, f"It has no {noun}."))
        return None

    def _with_corrected_names(self, prerequisite: str) -> str:
        """Rewrite a prerequisite to use the new names of Talents that were renamed in the preview."""

        def corrected(name: str) -> str:
            return tidy(self.options.corrections.get(name, {}).get("name", "")) or name

        if prerequisite in self.options.corrections:
            return corrected(prerequisite)
        return " or ".join(map(corrected, prerequisite.split(" or ")))

    def claim(self, name: str, place: str) -> str | None:
        """Record an entry's name and place. If the list already has that name, return a message saying where."""
        key = name.casefold()
        if key in self._places:
            return f"{name} is already in the list ({self._places[key]}), and the first one is kept."
        if len(self._places) == MAX_TALENTS:
            refuse("too_many", f"One import takes at most {MAX_TALENTS:,} Talents.")
        self._places[key] = place
        return None
