"""What static/js/live.js does with an event, for simulated browsers."""

import json
import re

_SHOWING = re.compile(r'<[^<>]* data-shows="([^"]*)"[^<>]*>')


def _lists(words, about):
    return any(f"{about}:".startswith(f"{word}:") for word in words.split())


class LivePage:
    """The marks in a page's HTML that say what it shows and what it ignores."""

    def __init__(self, html):
        self.ignored = " ".join(re.findall(r' data-ignores="([^"]*)"', html))
        self.showing = [
            (found[1] if (found := re.search(r' id="([^"]*)"', tag[0])) else "main", tag[1])
            for tag in _SHOWING.finditer(html)
        ]

    @property
    def ignored_subjects(self):
        shown = " ".join(words for _, words in self.showing)
        return " ".join(about for about in self.ignored.split() if not _lists(shown, about))

    def to_fetch(self, line):
        """Return the ids to fetch for a stream's `data:` line: "" for the whole, or None for nothing."""
        event = json.loads(line.removeprefix(b"data:"))
        if event["own"]:
            return None
        if parts := [part for part, words in self.showing if _lists(words, event["about"])]:
            return " ".join(parts)
        return None if _lists(self.ignored, event["about"]) else ""
