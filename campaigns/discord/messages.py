"""Builds Discord messages that fit its length limits and cannot ping anyone."""

from collections import deque
from dataclasses import dataclass
from typing import Any

from campaigns.discord.formatting import escaped, formatted

TITLE_LENGTH = 256
DESCRIPTION_LENGTH = 4096
MESSAGE_LENGTH = 6000
EMBEDS_PER_MESSAGE = 10
EMBER = 0xE8862D


def length(text: str) -> int:
    """Count a text's length in UTF-16 units, the stricter way to count an emoji."""
    return len(text.encode("utf-16-le")) // 2


def _cut(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


@dataclass(frozen=True)
class Embed:
    title: str
    description: str

    @classmethod
    def of(cls, title: str, text: str, *, markdown: bool = False) -> "Embed":
        description = formatted(text) if markdown else escaped(text.strip())
        return cls(_cut(escaped(title.strip()), TITLE_LENGTH), _cut(description, DESCRIPTION_LENGTH))

    @property
    def length(self) -> int:
        return length(self.title + self.description)


def next_message(waiting: deque[Embed]) -> dict[str, Any]:
    """Build one message from as many waiting embeds as fit, so that a burst of rolls costs few requests."""
    taken = [waiting.popleft()]
    while waiting and len(taken) < EMBEDS_PER_MESSAGE:
        if sum(embed.length for embed in (*taken, waiting[0])) > MESSAGE_LENGTH:
            break
        taken.append(waiting.popleft())
    embeds = [{name: text for name, text in vars(embed).items() if text} | {"color": EMBER} for embed in taken]
    return {"embeds": embeds, "allowed_mentions": {"parse": []}}
