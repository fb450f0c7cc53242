"""What the paste reader is tried on, and what must hold for any paste."""

import re

from hypothesis import strategies as st

from compendium.reading import Reading
from compendium.reading.text import tidy

_LINES = st.sampled_from(
    [
        *("", " ", "Talents", "Species Talents", "A", "12", "Page 3 of 9", "Iron Hide", "Hit and Run", "Ярослав"),
        *("Passive", "Action", "Species Non-Combat", "SpeciesPassive", "Type: Reaction", "Type:", "Reaction"),
        *("Requires: Iron Hide", "Requires:", "Requires: Iron Hide,", "Prerequisites: Hit and Run and Dash"),
        *("#Defense#Magic", "# Lone tag", "#", "Tags: one, two", "Tags:", "It ends here. #Trailing"),
        *("You gain a bonus.", "and it runs on", "a word bro-", "ken in two.", "soft\u00ad", "• a bullet", "-", "½-"),
    ]
)
pastes = st.lists(_LINES | st.text(max_size=30) | st.tuples(_LINES, _LINES).map(" ".join), max_size=25).map("\n".join)

# Words that give a line its meaning, and so are not kept as text.
_MARKUP = re.compile(
    r"(?:types?|tags?|requires?|requirements?|pre-?req(?:uisite)?s?|prerequisite\(s\)) ?:"
    r"|species|passive|reaction|action|non ?[-–_]? ?combat|and|none|n/a",
    re.IGNORECASE,
)


def lost_lines(paste: str, reading: Reading) -> list[str]:
    """The lines that have a word which is neither in a Talent nor reported."""
    shown = [remark.text for remark in reading.unplaced]
    for talent in reading.talents:
        shown += [talent.name, talent.description, *talent.tags, *talent.requires]
    kept = "\n".join(shown).casefold()
    lines = map(tidy, paste.splitlines())
    return [line for line in lines if any(word.casefold() not in kept for word in _words(line))]


def _words(line: str) -> list[str]:
    return re.findall(r"[^\W_]+", _MARKUP.sub(" ", line))
