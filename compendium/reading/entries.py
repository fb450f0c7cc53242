"""Groups the lines of a pasted page into entries. A line of types or of tags is what marks one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from compendium.reading.lines import Kind, Line

_PAGE_HEADING = re.compile(r"(?:.* )?talents(?: .*)?|talent list|[a-z]", re.IGNORECASE)


@dataclass
class Entry:
    """A group of lines that belong together. It is a Talent only if it has a line of types or of tags."""

    name: Line | None = None
    body: list[Line] = field(default_factory=list)

    @property
    def lines(self) -> list[Line]:
        return [self.name, *self.body] if self.name else self.body

    def of(self, kind: Kind) -> list[Line]:
        return [line for line in self.body if line.kind is kind]


def find_entries(lines: list[Line]) -> Iterator[Entry]:
    for run in _runs_up_to_tags(lines):
        for entry in _split_at_types(run):
            for part in _split_at_titles(entry):
                yield from _name_by_first_line(part)


def _runs_up_to_tags(lines: list[Line]) -> Iterator[list[Line]]:
    run: list[Line] = []
    closed = False
    for line in lines:
        if closed and line.kind not in (Kind.TAGS, Kind.REQUIRES):
            yield run
            run, closed = [], False
        run.append(line)
        closed = closed or line.kind is Kind.TAGS
    yield run


def _split_at_types(run: list[Line]) -> Iterator[Entry]:
    """Split a run of lines into entries at each line of types. The line above it is the entry's name."""
    entry = Entry()
    for line in run:
        if line.kind is Kind.TYPES and _continues_sentence(entry.body, line):
            line.kind = Kind.TEXT
        if line.kind is Kind.TYPES and not (entry.body and entry.body[-1].kind is Kind.TYPES):
            requires = [entry.body.pop()] if entry.body and entry.body[-1].kind is Kind.REQUIRES else []
            name = entry.body.pop() if _ends_with_name(entry) else None
            yield entry
            entry = Entry(name, requires)
        entry.body.append(line)
    yield entry


def _continues_sentence(body: list[Line], line: Line) -> bool:
    """Whether a line that looks like types is really the end of a wrapped sentence, such as "Action" on its own."""
    if not body or body[-1].kind is not Kind.TEXT or body[-1].ends_sentence or body[-1].is_title:
        return False
    follows_header = len(body) > 1 and body[-2].kind is not Kind.TEXT
    follows_open_line = len(body) > 1 and not body[-2].ends_sentence and not body[-2].is_title
    set_apart = body[-1].blanks_above > line.blanks_above
    return (follows_header or follows_open_line) and not set_apart


def _ends_with_name(entry: Entry) -> bool:
    if not entry.body or entry.body[-1].kind is not Kind.TEXT or _is_heading(entry.body[-1]):
        return False
    alone = len(entry.lines) == 1
    return alone or entry.body[-1].is_title or not entry.body[-1].ends_sentence


def _split_at_titles(entry: Entry) -> Iterator[Entry]:
    """Split an entry at each title that follows a finished sentence: a heading, or an entry with no types."""
    part = Entry(entry.name)
    for line, below in zip(entry.body, [*entry.body[1:], None], strict=False):
        finished = part.body and part.body[-1].ends_sentence and not part.body[-1].text.endswith(":")
        # Neither the start of a wrapped sentence nor a last line of description before the tags.
        stands_alone = below is None or not (below.text[0].islower() or below.kind is Kind.TAGS)
        if finished and line.is_title and stands_alone:
            yield part
            part = Entry()
        part.body.append(line)
    yield part


def _name_by_first_line(entry: Entry) -> Iterator[Entry]:
    """Name an entry that has no name yet from its first line, skipping any headings."""
    body = entry.body
    if entry.name or not body:
        yield entry
    elif body[0].kind is Kind.TYPES:
        # A Talent can be called "Reaction".
        named = len(entry.of(Kind.TYPES)) > 1 and " " not in body[0].text
        yield Entry(body[0], body[1:]) if named else entry
    else:
        start = 0
        while start + 1 < len(body) and (_is_heading(body[start]) or _heads(body[start : start + 3])):
            start += 1
        first = body[start]
        named = first.kind is Kind.TEXT and (first.is_title or not first.ends_sentence)
        yield Entry(None, body[:start])
        yield Entry(first, body[start + 1 :]) if named else Entry(None, body[start:])


def _is_heading(line: Line) -> bool:
    return line.is_title and bool(_PAGE_HEADING.fullmatch(line.text))


def _heads(lines: list[Line]) -> bool:
    """Whether the first line is a heading: it stands apart from a title that has its own text right below it."""
    return len(lines) == 3 and lines[1].is_title and lines[1].blanks_above > lines[2].blanks_above
