"""A Talent's uses and tokens, and what a Rest or the end of a scene does to them."""

from typing import NamedTuple

from rules.emberwatch.character import Character
from rules.emberwatch.talents.effects import READY, has_bonus
from rules.emberwatch.talents.talent import Counter, Talent

MAX_TOKENS = 99
# Kept among a Talent's counters from a Rest until its choice is changed. No real counter has an empty name.
_RESTED = ""


class Track(NamedTuple):
    """One of a Talent's counters, with how much of it a character has left."""

    talent: Talent
    counter: Counter
    # None for tokens. Uses add up when a Talent is taken more than once.
    maximum: int | None
    left: int

    @property
    def can_pay(self) -> bool:
        return self.left >= self.counter.cost

    @property
    def start(self) -> int:
        return self.maximum or 0

    @property
    def ceiling(self) -> int:
        return self.maximum or MAX_TOKENS


def tracks(character: Character, key: str) -> list[Track]:
    copies = [taken.talent for taken in character.talents if taken.talent.key == key]
    found = []
    for counter in copies[-1].counters if copies else ():
        stored = character.counters.get(key, {}).get(counter.name, 0)
        maximum = counter.maximum and counter.maximum * len(copies)
        found.append(Track(copies[-1], counter, maximum, max(0, maximum - stored) if maximum else stored))
    return found


def find_track(character: Character, key: str, name: str) -> Track | None:
    """Find a Talent's counter by name or, with no name, its first."""
    return next((track for track in tracks(character, key) if name in ("", track.counter.name)), None)


def with_left(character: Character, track: Track, left: int) -> Character:
    return _store(character, track.talent.key, track.counter.name, track.maximum - left if track.maximum else left)


def is_ready(character: Character, key: str) -> bool:
    """Whether a use has been paid for, and its bonus waits for the next roll or hit."""
    return READY in character.counters.get(key, {})


def is_used_up(character: Character, key: str) -> bool:
    track = find_track(character, key, "")
    return track is not None and not track.can_pay and not is_ready(character, key)


def with_ready(character: Character, key: str, *, ready: bool) -> Character:
    return _store(character, key, READY, int(ready))


def after_fighting(character: Character) -> Character:
    """Update counters after a fight: none resets, but a readied bonus lapses, as does a Rest's choice."""
    return _reset(character)


def after_scene(character: Character) -> Character:
    return _reset(character, "scene")


def after_rest(character: Character) -> Character:
    """Reset the counters for a Rest, which also ends the scene, and open the choices that a Rest may change."""
    character = _reset(character, "scene", "rest")
    for taken in character.talents:
        if taken.talent.choice_changes_at_rest:
            character = _store(character, taken.talent.key, _RESTED, _times_taken(character, taken.talent.key))
    return character


def may_rechoose(character: Character, key: str) -> bool:
    return _RESTED in character.counters.get(key, {})


def after_rechoosing(character: Character, key: str) -> Character:
    return _store(character, key, _RESTED, character.counters[key][_RESTED] - 1)


def _times_taken(character: Character, key: str) -> int:
    return sum(taken.talent.key == key for taken in character.talents)


def _reset(character: Character, *moments: str) -> Character:
    for taken in character.talents:
        names = [counter.name for counter in taken.talent.counters if counter.resets in moments]
        for name in (*names, _RESTED, *([READY] if has_bonus(taken.talent) else [])):
            character = _store(character, taken.talent.key, name, 0)
    return character


def _store(character: Character, key: str, name: str, amount: int) -> Character:
    """Set one counter. Zeros are left out, so that spending and resetting leaves the state as it was."""
    own = {each: value for each, value in {**character.counters.get(key, {}), name: amount}.items() if value}
    return character.but(counters={each: value for each, value in {**character.counters, key: own}.items() if value})
