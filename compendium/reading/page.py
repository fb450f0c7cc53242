"""Reads a pasted Talents page: for each Talent a name, a line of types, a description and a line of tags."""

from compendium.reading.entries import Entry, find_entries
from compendium.reading.fields import split_requires, split_tags, split_types
from compendium.reading.lines import Kind, Line, classify_lines
from compendium.reading.result import AS_IT_IS, Options, Reading, ReadTalent, Remark
from compendium.reading.wrapping import Wrapping


def read_page(page: str, options: Options = AS_IT_IS) -> Reading:
    lines = classify_lines(page)
    left_out = [(line, "It looks like a page number.") for line in lines if line.kind is Kind.PAGE_NUMBER]
    entries: list[Entry] = []
    for entry in find_entries([line for line in lines if line.kind is not Kind.PAGE_NUMBER]):
        if entry.of(Kind.TYPES) or entry.of(Kind.TAGS):
            entries.append(entry)
        else:
            left_out += [(line, "No line of types or of tags goes with it.") for line in entry.lines]

    names = {entry.name.text.casefold() for entry in entries if entry.name}
    for entry in entries:
        _rejoin_requires(entry, names)
    wrapping = Wrapping([entry.of(Kind.TEXT) for entry in entries])
    reading = Reading(options=options)
    for entry in entries:
        if fault := reading.add(_talent(entry, wrapping, names)):
            left_out += [(line, fault) for line in entry.lines]

    left_out.sort(key=lambda pair: pair[0].number)
    reading.unplaced = [Remark(line.place, line.text, reason) for line, reason in left_out]
    reading.doubts += wrapping.doubts
    return reading


def _talent(entry: Entry, wrapping: Wrapping, names: set[str]) -> ReadTalent:
    return ReadTalent.of_parts(
        name=entry.name.text if entry.name else "",
        types=split_types(_joined(entry.of(Kind.TYPES)))[0],
        description=wrapping.unwrap(entry.of(Kind.TEXT)),
        tags=split_tags(_joined(entry.of(Kind.TAGS))),
        requires=split_requires(_joined(entry.of(Kind.REQUIRES)), names),
        place=entry.lines[0].place,
    )


def _joined(lines: list[Line]) -> str:
    return "\n".join(line.value for line in lines)


def _rejoin_requires(entry: Entry, names: set[str]) -> None:
    """Rejoin a list of prerequisites that wrapped onto the next line."""
    for above, below in zip(entry.body, entry.body[1:], strict=False):
        if above.kind is Kind.REQUIRES and below.kind is Kind.TEXT:
            joined = f"{above.value} {below.text}".strip()
            completes_a_name = joined.rpartition(",")[2].strip().casefold() in names
            if completes_a_name or not above.value or above.value.endswith(","):
                above.value, below.value, below.kind = "", joined, Kind.REQUIRES
                return
