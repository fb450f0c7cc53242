"""Reads Talents from Markdown, where a heading, a bold name, a list item or a table row marks each one."""

import re
from dataclasses import dataclass, field, replace

from compendium.reading.fields import split_types
from compendium.reading.lines import Kind, kind_and_value, without_trailing_tags
from compendium.reading.markdown_blocks import Block, blocks_of
from compendium.reading.page import read_page
from compendium.reading.result import AS_IT_IS, Options, Reading, Remark
from compendium.reading.rows import Row, add_talents, is_header, talent_rows

_LONGEST_NAME = 80
_MARKS = re.compile(
    r"^ {0,3}(?:#{1,6} [^#\n]+(?: #+)?$"  # A heading.
    r"|(?:[-*+•] +|\d+[.)] +|> *)?(?:\*\*|__)\S"  # A bold start.
    r"|\|? ?:?-+:? ?\|[-|: ]*$|={3,} *$)",  # The rule under a table's header, or under a heading.
    re.MULTILINE,
)
# Headings that are not a Talent's name: those of one part of an entry, and those of a group of entries.
_PART = re.compile(
    r"(?:benefits?|description|effects?|special|normal|notes?|cost|source|trigger|duration|range|uses|example|repeatable"
    r"|types?|tags?|requires?|requirements?|pre-?req(?:uisite)?s?|prerequisite\(s\))",
    re.IGNORECASE,
)
_GROUP = re.compile(
    r"(?:.* )?(?:talents|feats|perks|abilities|list|index|contents)(?: .*)?|.* of an? (?:feat|talent)", re.IGNORECASE
)
_NAME_ENDS = re.compile(r": | [-–—] | ?[—(\[]")
# Brackets at the end or in the middle of a sentence. The words before them are not a name.
_WITHIN_SENTENCE = re.compile(r" ?[(\[][^()\[\]]*[)\]](?:\.$|[,;]| [a-z])")
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]|([^:.–—]*?)(?: ?[:.–—]| - |$)")
_INLINE_NEED = re.compile(r"(?:^|(?<=[.)] )|(?=\())\(?((?:requires?|prerequisites?) ?:[^.)]*)[.)]*", re.IGNORECASE)


@dataclass
class _Entry:
    place: str
    name: str
    # What follows the name on its own line.
    rest: str = ""
    body: list[Block] = field(default_factory=list)


def has_marks(text: str) -> bool:
    """Whether the text has a Markdown heading, table or bold name. Bullets do not count: plain pages have them too."""
    return bool(_MARKS.search(text))


def read_markdown(text: str, options: Options = AS_IT_IS) -> Reading:
    reading, blocks = Reading(options=options), blocks_of(text)
    tables = [block for block in blocks if block.rows and is_header(block.rows[0], options)]
    rows = [
        Row(f"Line {table.number + at + bool(at)}", tuple(cells))
        for table in tables
        for at, cells in enumerate(table.rows)
    ]
    listed = list(talent_rows(rows, reading))
    entries, left = _entries([block for block in blocks if not any(block is table for table in tables)])
    written = [(Row(entry.place, (entry.name,)), _values(entry)) for entry in entries]
    # A table may be only an index of the entries below it, which then take from it what they lack.
    index = {_bare(values["name"]): values for _, values in reversed(listed)}
    found = [(row, index.get(_bare(values["name"]), {}) | values) for row, values in written]
    indexed = {id(index.get(_bare(values["name"]))) for _, values in written}
    add_talents([*(each for each in listed if id(each[1]) not in indexed), *found], reading)
    _read_plain(left, reading)
    return reading


def _bare(name: str) -> str:
    """A name without the footnote mark of an index, or the group that a heading adds in brackets."""
    return re.sub(r" ?(?:[*†]+|\([^()]*\))$", "", name).casefold()


def _read_plain(blocks: list[Block], reading: Reading) -> None:
    """Read the blocks that are in no Markdown entry as a plain pasted page. Each line keeps its number."""
    lines: list[str] = []
    for block in blocks:
        if block.kind == "heading":
            reading.unplaced.append(Remark(block.place, block.lines[0], "It is a heading over other entries."))
        else:
            lines += [""] * (block.number - 1 - len(lines)) + _text_lines(block)
    page = read_page("\n".join(lines))
    reading.unplaced += page.unplaced
    for talent in page.talents:
        if fault := reading.add(talent):
            reading.unplaced.append(Remark(talent.place, talent.name, fault))


def _entries(blocks: list[Block]) -> tuple[list[_Entry], list[Block]]:
    """Group blocks into Talent entries. Return those, and the blocks that are left over."""
    sections: list[list[Block]] = [[]]
    for block in blocks:
        if block.kind == "heading" and _PART.fullmatch(block.lines[0].rstrip(":")):
            block = replace(block, kind="paragraph", lines=[block.lines[0].rstrip(":") + ":"], depth=0)
        elif block.kind == "heading":
            sections.append([])
        sections[-1].append(block)
    entries, left = list[_Entry](), list[Block]()
    for section, following in zip(sections, [*sections[1:], []], strict=True):
        if section and section[0].kind == "heading" and _is_one_entry(section[0], section[1:], following):
            entries.append(_Entry(section[0].place, *_name_and_rest(section[0]), section[1:]))
            continue
        entry, depth = None, 0
        for block in section:
            if _starts_entry(block) and (entry is None or block.depth <= depth):
                entry, depth = _Entry(block.place, *_name_and_rest(block)), block.depth
                entry.body += [replace(block, kind="paragraph", lines=block.lines[1:])] if block.lines[1:] else []
                entries.append(entry)
            else:
                (entry.body if entry else left).append(block)
    return entries, left


def _is_one_entry(heading: Block, body: list[Block], following: list[Block]) -> bool:
    """Whether a heading names one Talent, and not a group of them."""
    if not body or _GROUP.fullmatch(_name_and_rest(heading)[0]):
        return False
    first_kind = kind_and_value(body[0].lines[0])[0] if body[0].lines else Kind.TEXT
    if first_kind in (Kind.TYPES, Kind.REQUIRES) or _parts_in(_name_and_rest(heading)[1])[0]:
        return True
    named = [block for block in body if _starts_entry(block)]
    has_entries = bool(named) and (named[0] is body[0] or any(_parts_in(_name_and_rest(b)[1])[0] for b in named))
    has_plain_entries = any(kind_and_value(line)[0] is Kind.TYPES for line in body[0].lines[1:2])
    return not (has_entries or has_plain_entries or (following and following[0].depth > heading.depth))


def _starts_entry(block: Block) -> bool:
    if block.kind not in ("item", "paragraph") or not (block.bold or block.kind == "item"):
        return False
    name, rest = _name_and_rest(block)
    is_name = 0 < len(name) <= _LONGEST_NAME and not _PART.fullmatch(name) and kind_and_value(name)[0] is Kind.TEXT
    # Bold words that only open a sentence name nothing.
    goes_on = (
        block.bold and block.lines[0].removeprefix(block.bold).lstrip()[:1].islower() and block.bold[-1] not in ":."
    )
    return is_name and not goes_on and bool(block.bold or rest or block.lines[1:])


def _name_and_rest(block: Block) -> tuple[str, str]:
    line = re.sub(r"^\d+[.)] ", "", block.lines[0])
    lead = re.sub(r"^\d+[.)] ", "", block.bold) or line
    for end in _NAME_ENDS.finditer(lead):
        rest = line[end.start() :]
        # In a heading or in bold, "Shield Wall (Greater)" is all name.
        if (block.kind == "item" and not block.bold and not _WITHIN_SENTENCE.match(rest)) or _parts_in(rest)[0]:
            return lead[: end.start()].strip(), rest
    return lead.rstrip(" :.–—-"), line[len(lead) :]


def _parts_in(rest: str) -> tuple[list[str], str]:
    """Splits what follows a name into its types and prerequisites, as lines, and then its description."""
    parts: list[str] = []
    while (rest := re.sub(r"^(?:[ :.,–—]|- )+", "", rest)) and (aside := _ASIDE.match(rest)):
        pieces = re.split(r"(?i)[;,] ?(?=requires?\b|prereq)|;", aside[1] or aside[2] or "")
        lines = [re.sub(r"(?i)^(requires?|prerequisites?):? ", r"\1: ", piece.strip()) for piece in pieces]
        if not all(line and kind_and_value(line)[0] in (Kind.TYPES, Kind.REQUIRES) for line in lines):
            break
        parts, rest = parts + lines, rest[aside.end() :]
    return parts, rest


def _text_lines(block: Block) -> list[str]:
    return [" | ".join(cells) for cells in block.rows] or block.lines


def _values(entry: _Entry) -> dict[str, str]:
    """Return an entry's name, types, tags, prerequisites and description as table cells, omitting empty ones."""
    marked, opening = _parts_in(entry.rest)
    found: dict[Kind, list[str]] = {kind: [] for kind in Kind}
    for line in marked:
        found[kind_and_value(line)[0]].append(kind_and_value(line)[1])
    description, awaited = "", None
    for block in [Block("paragraph", 0, lines=[opening] if opening else []), *entry.body]:
        words = []
        for line in _text_lines(block):
            needs = _INLINE_NEED.findall(line) if kind_and_value(line)[0] is Kind.TEXT else []
            for part in (*without_trailing_tags(_INLINE_NEED.sub("", line).strip() if needs else line), *needs):
                kind, value = (awaited, part) if awaited else kind_and_value(part)
                # A label alone on its line, such as a "Requires" heading, is about the next line.
                awaited = kind if kind in (Kind.REQUIRES, Kind.TAGS) and not value else None
                if kind in (Kind.TEXT, Kind.PAGE_NUMBER) or (kind is Kind.TYPES and not split_types(value)[0]):
                    words.append(re.sub(r"(?i)^(?:description|benefits?|effects?) ?: ?", "", part))
                else:
                    found[kind].append(value)
        if text := ("\n" if block.rows else " ").join(filter(None, words)):
            description += f"\n- {text}" if block.kind == "item" else f"\n\n{text}"
    parts = {"types": found[Kind.TYPES], "tags": found[Kind.TAGS], "requires": found[Kind.REQUIRES]}
    values = {part: "\n".join(lines) for part, lines in parts.items()} | {"description": description.strip()}
    return {"name": entry.name} | {part: text for part, text in values.items() if text.strip()}
