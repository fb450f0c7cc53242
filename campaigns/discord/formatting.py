"""Converts users' text to Discord's dialect of Markdown."""

import re

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

# Discord links a bare address as it stands, so a backslash inside one would break it.
_ADDRESS = r"https?://[^\s<>\[\]|`*\\]+"
_MARKUP = re.compile(rf"(?P<address>{_ADDRESS})|[\\*_~`|\[\]<]|(?<![^\n]) *[#>-]")
_MARKS = {"strong": "**", "em": "*", "s": "~~"}

_markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def escaped(text: str) -> str:
    """Escape text so that Discord shows it as it was typed."""
    return _MARKUP.sub(lambda found: found["address"] or f"{found[0][:-1]}\\{found[0][-1]}", text)


def formatted(markdown: str) -> str:
    """Convert the site's Markdown to Discord's, as nearly as it allows.

    Each link is written with its address showing, so that its text cannot disguise where it leads.
    """
    return _write(SyntaxTreeNode(_markdown.parse(markdown)))


def _write(node: SyntaxTreeNode) -> str:
    parts = [_write(child) for child in node.children]
    match node.type:
        case "root":
            return "\n\n".join(parts)
        case "softbreak" | "hardbreak":
            return "\n"
        case "heading":
            return f"**{''.join(parts)}**"
        case "blockquote":
            return "> " + "\n".join(parts).replace("\n", "\n> ")
        case "bullet_list" | "ordered_list":
            numbered = enumerate(parts, int(node.attrs.get("start", 1)))
            items = [f"{number}. {part}" if node.tag == "ol" else f"- {part}" for number, part in numbered]
            return "\n".join(item.replace("\n", "\n  ") for item in items)
        case "list_item" | "table" | "thead" | "tbody":
            return "\n".join(parts)
        case "tr":
            return " · ".join(parts)
        case "link":
            text, address = "".join(parts), escaped(str(node.attrs["href"]))
            return address if text == address else f"{text} ( {address} )"
    mark = _MARKS.get(node.type, "")
    return f"{mark}{''.join(parts)}{mark}" if parts else escaped(node.content.rstrip("\n"))
