"""What a Talent is, and when one may be taken."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.definitions import CORE_SKILLS, DAMAGE_TYPES, MAGIC_SKILLS, MARTIAL_SKILLS, keyed, read_data
from rules.emberwatch.modifiers import Modifiers
from rules.emberwatch.talents.prerequisites import Attainments, guessed_name, in_words, is_met
from rules.frozen import frozen
from rules.values import Line, Name, Prose, Refusal, Value, Whole

# Where a Talent or an item comes from. All but the book's are shown as unofficial.
Source = Literal["book", "starter", "homebrew"]
Choice = Literal["core-skill", "martial-skill", "magic-skill", "damage-type", "non-physical"]
Names = Annotated[tuple[Name, ...], Field(max_length=30)]

CHOICES: Mapping[Choice, Mapping[str, str]] = frozen(
    {
        "core-skill": {key: skill.name for key, skill in CORE_SKILLS.items()},
        "martial-skill": {key: skill.name for key, skill in MARTIAL_SKILLS.items()},
        "magic-skill": {key: skill.name for key, skill in MAGIC_SKILLS.items()},
        "damage-type": {key: kind.name for key, kind in DAMAGE_TYPES.items()},
        "non-physical": {key: kind.name for key, kind in DAMAGE_TYPES.items() if key != "physical"},
    }
)


class Counter(Value):
    """A Talent's counter: uses that start full and come back or, with no maximum, tokens that start at none."""

    name: Name
    maximum: Annotated[Whole, Field(ge=1, le=99)] | None = None
    resets: Literal["rest", "scene", "never"] = "never"
    # How many one use of the Talent takes.
    cost: Annotated[Whole, Field(ge=1, le=99)] = 1


class Talent(Value):
    key: Name
    name: Name
    source: Source = "homebrew"
    types: Names = ()
    tags: Names = ()
    description: Prose = ""
    # What it needs first, as prerequisites.py spells it: most are the keys of other Talents.
    requires: Names = ()
    max_times: Annotated[Whole, Field(ge=1, le=99)] = 1
    choice: Choice | None = None
    choice_changes_at_rest: bool = False
    counters: Annotated[tuple[Counter, ...], Field(max_length=5)] = ()
    modifiers: Modifiers = ()
    # Animals for which the builder suggests it.
    suits: Names = ()

    @property
    def choices(self) -> Mapping[str, str]:
        return CHOICES[self.choice] if self.choice else {}


class TakenTalent(Value):
    """A character's own copy of a Talent, which no later edit of the original changes."""

    talent: Talent
    choice: Line | None = None

    @property
    def name(self) -> str:
        chosen = self.talent.choices.get(self.choice or "")
        return f"{self.talent.name} ({chosen})" if chosen else self.talent.name


TALENTS = keyed(Talent, read_data("talents"), source="book")


def as_homebrew(talent: Talent) -> Talent:
    """Return the Talent marked as homebrew, for a library. One of the book's stays official if only reworded."""
    official = TALENTS.get(talent.key)
    if official and official.name.casefold() == talent.name.casefold():
        wording = {name: getattr(talent, name) for name in ("name", "types", "tags", "description", "requires")}
        if official.but(**wording) == talent.but(source="book"):
            return talent.but(source="book")
    return talent.but(source="homebrew")


def check_takeable(
    talent: Talent, held: Sequence[TakenTalent], known: Mapping[str, Talent], character: Attainments | None = None
) -> Refusal | None:
    """Say why a Talent cannot be taken, or return None. `known` only lends names to the message.

    Without the `character`, a level or a rank that it needs counts as missing.
    """
    keys = [taken.talent.key for taken in held]
    if keys.count(talent.key) >= talent.max_times:
        times = {1: "once", 2: "twice"}.get(talent.max_times, f"{talent.max_times} times")
        return Refusal("talent_repeated", f"{talent.name} can be taken only {times}.")
    if missing := [each for each in talent.requires if not is_met(each, keys, character)]:
        names = " and ".join(
            in_words(each, lambda key: known[key].name if key in known else guessed_name(key)) for each in missing
        )
        return Refusal("talent_requires", f"{talent.name} needs {names} first.")
    return None


def check_choice(talent: Talent, choice: str | None) -> Refusal | None:
    if not talent.choice:
        return Refusal("talent_choice", f"{talent.name} has nothing to choose.") if choice else None
    if choice not in talent.choices:
        return Refusal(
            "talent_choice", f"{talent.name} needs one of these chosen: {', '.join(talent.choices.values())}."
        )
    return None
