"""Turns Markdown into a flat list of blocks of plain words: headings, paragraphs, list items and tables."""

import re
from dataclasses import dataclass, field
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

from common import limits
from compendium.reading.text import tidy, without_html

_PARSER = MarkdownIt("commonmark", {"html": True}).enable(["table", "strikethrough"]).disable(["html_block", "code"])
# The parser spends a hundred times as long on one of these as on a letter.
_SLOW_MARKS = "*_~`[<&"
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n|[ -].*\n)+?---\n")
# Chat programs and word processors draw their own bullets.
_DRAWN_BULLET = re.compile(r"^( *)[•◦▪] ?", re.MULTILINE)


@dataclass
class Block:
    kind: Literal["heading", "paragraph", "item", "table"]
    # The number of its first line.
    number: int
    # A heading's level, or how deep in lists it is.
    depth: int = 0
    lines: list[str] = field(default_factory=list)
    # The bold words that it starts with.
    bold: str = ""
    rows: list[list[str]] = field(default_factory=list)

    @property
    def place(self) -> str:
        return f"Line {self.number}"


def blocks_of(text: str) -> list[Block]:
    lines = text.splitlines()
    limits.PASTE_LINES.check(0, len(lines))
    limits.PASTE_MARKS.check(0, sum(map(text.count, _SLOW_MARKS)))
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), "\n".join(lines) + "\n")
    blocks: list[Block] = []
    depth, opened = 0, list[Token]()
    for token in _PARSER.parse(_DRAWN_BULLET.sub(r"\1- ", _WIKI_LINK.sub(r"\1", text))):
        number = token.map[0] + 1 if token.map else 0
        depth += {"list_item_open": 1, "list_item_close": -1}.get(token.type, 0)
        if token.type == "table_open":
            blocks.append(Block("table", number))
        elif token.type == "tr_open":
            blocks[-1].rows.append([])
        elif token.type == "fence":
            blocks.append(Block("paragraph", number, depth, [*filter(None, map(tidy, token.content.splitlines()))]))
        elif token.type == "inline" and opened[-1].tag in ("th", "td"):
            blocks[-1].rows[-1].append("\n".join(words for words, _ in _lines(token)))
        elif token.type == "inline" and opened[-1].type == "heading_open":
            blocks.append(Block("heading", number, int(opened[-1].tag[1]), [" ".join(w for w, _ in _lines(token))]))
        elif token.type == "inline":
            is_item = len(opened) > 1 and opened[-2].type == "list_item_open"
            for at, (words, bold) in enumerate(_lines(token)):
                # Chat leaves no blank line between one bold name and the next.
                if bold or not at:
                    blocks.append(Block("item" if is_item and not at else "paragraph", number + at, depth, [], bold))
                blocks[-1].lines.append(words)
        opened = [*opened[-1:], token]
    return [block for block in blocks if block.rows or any(block.lines)]


def _lines(inline: Token) -> list[tuple[str, str]]:
    """Each line's plain words, and the bold words that it starts with."""
    lines, bold, is_leading = [""], [""], False
    for child in inline.children or ():
        if child.type in ("softbreak", "hardbreak") or (
            re.match(r"<br\b", child.content) and child.type == "html_inline"
        ):
            lines.append("")
            bold.append("")
        elif child.type in ("strong_open", "strong_close"):
            is_leading = child.type == "strong_open" and not lines[-1].strip()
        elif child.type in ("text", "code_inline", "html_inline"):
            words = without_html(child.content).strip() if child.type == "html_inline" else child.content
            lines[-1] += words
            bold[-1] += words if is_leading else ""
    return [(tidy(words), tidy(lead)) for words, lead in zip(lines, bold, strict=True) if tidy(words)]
