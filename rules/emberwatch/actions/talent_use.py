"""Spending a Talent's uses and tokens, and changing its choice at a Rest."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.character import Character
from rules.emberwatch.combat.acting import check_can_act, check_conscious
from rules.emberwatch.combat.vitals import creature_of
from rules.emberwatch.table import Table
from rules.emberwatch.talents import counters
from rules.emberwatch.talents.counters import Track
from rules.emberwatch.talents.talent import check_choice
from rules.emberwatch.talents.uses import Uses, after_uses, paid_use
from rules.values import Line, Name, Refusal, Whole

Amount = Annotated[Whole, Field(ge=1, le=counters.MAX_TOKENS)]


class CounterMoved(Change):
    type: Literal["counter_moved"] = "counter_moved"
    kind = "talent"
    talent: Name
    name: Name
    counter: Name
    amount: Annotated[int, Field(ge=-counters.MAX_TOKENS, le=counters.MAX_TOKENS)]

    @property
    def label(self) -> str:
        if self.amount < 0:
            return f"Used {self.name} ({self.counter} −{-self.amount})"
        return f"{self.name}: {self.counter} +{self.amount}"

    def stands(self, character: Character) -> bool:
        track = counters.find_track(character, self.talent, self.counter)
        return track is not None and 0 <= track.left + self.amount <= track.ceiling

    def apply(self, character: Character) -> Character:
        track = counters.find_track(character, self.talent, self.counter)
        return counters.with_left(character, track, track.left + self.amount) if track else character


class CounterReset(Change):
    type: Literal["counter_reset"] = "counter_reset"
    kind = "talent"
    talent: Name
    name: Name
    counter: Name

    @property
    def label(self) -> str:
        return f"{self.name}: {self.counter} reset"

    def stands(self, character: Character) -> bool:
        return counters.find_track(character, self.talent, self.counter) is not None

    def apply(self, character: Character) -> Character:
        track = counters.find_track(character, self.talent, self.counter)
        return counters.with_left(character, track, track.start) if track else character


class TalentsUsed(Change):
    type: Literal["talents_used"] = "talents_used"
    kind = "talent"
    uses: Uses
    # The id of the felled enemy, if these are tokens gained for felling one.
    felled: Line = ""

    @property
    def label(self) -> str:
        return ". ".join(use.text + ", now ready" * bool(use.readies) for use in self.uses)

    def stands(self, character: Character) -> bool:
        tracks = ((use, counters.find_track(character, use.talent, use.counter)) for use in self.uses if use.amount)
        return all(track and track.left + use.amount >= 0 for use, track in tracks)

    def apply(self, character: Character) -> Character:
        return after_uses(character, self.uses)


class _CounterAction(Action):
    talent: Name
    # The counter's name. Without it, the Talent's first.
    counter: Line = ""

    def decide(self, character: Character, table: Table) -> Change | Refusal:
        if track := counters.find_track(character, self.talent, self.counter):
            return self.decide_for(track)
        return Refusal("unknown_counter", f"{character.name} has no Talent “{self.talent}” with such a counter.")

    def decide_for(self, track: Track) -> Change | Refusal:
        raise NotImplementedError


def _moved(track: Track, amount: int) -> CounterMoved:
    return CounterMoved(talent=track.talent.key, name=track.talent.name, counter=track.counter.name, amount=amount)


class UseCounter(_CounterAction):
    type: Literal["use_counter"] = "use_counter"
    # How many to spend; if left out, the cost of one use of the Talent.
    amount: Amount | None = None

    def decide(self, character: Character, table: Table) -> Change | Refusal:
        track = counters.find_track(character, self.talent, self.counter)
        types = {each.casefold() for each in track.talent.types} if track else set()
        check = check_conscious if "reaction" in types else check_can_act if "action" in types else None
        unable = check(creature_of(character), f"use {track.talent.name}") if check and track else None
        moved = self.unless_waived(unable, may_waive=table.as_gm) or super().decide(character, table)
        if isinstance(moved, Refusal) or not track or track.talent.source == "homebrew" or self.amount:
            return moved
        use = paid_use(character, track.talent, in_fight=table.tracked())
        return TalentsUsed(uses=(use,)) if use else moved

    def decide_for(self, track: Track) -> CounterMoved | Refusal:
        amount = self.amount or track.counter.cost
        if amount > track.left:
            need = f"{track.talent.name} takes {amount} of its {track.counter.name}"
            return Refusal("counter_empty", f"{need}, and you have {track.left}.")
        return _moved(track, -amount)


class GainCounter(_CounterAction):
    type: Literal["gain_counter"] = "gain_counter"
    amount: Amount = 1

    def decide_for(self, track: Track) -> CounterMoved | Refusal:
        if track.left + self.amount > track.ceiling:
            return Refusal("counter_full", f"{track.talent.name} holds at most {track.ceiling} {track.counter.name}.")
        return _moved(track, self.amount)


class ResetCounter(_CounterAction):
    type: Literal["reset_counter"] = "reset_counter"

    def decide_for(self, track: Track) -> CounterReset | Refusal:
        if track.left == track.start:
            return Refusal("unchanged", f"{track.talent.name} already has {track.left} {track.counter.name}.")
        return CounterReset(talent=track.talent.key, name=track.talent.name, counter=track.counter.name)


def _position(character: Character, key: str, choice: str | None) -> int | None:
    """Return the index of a Talent's first copy with that choice or, with none given, of its first copy."""
    copies = enumerate(character.talents)
    return next((at for at, taken in copies if taken.talent.key == key and choice in (None, taken.choice)), None)


class ChoiceChanged(Change):
    type: Literal["choice_changed"] = "choice_changed"
    kind = "talent"
    talent: Name
    name: Name
    previous: Line | None
    choice: Name

    @property
    def label(self) -> str:
        return f"Changed {self.name} to {self.choice.title()}"

    def stands(self, character: Character) -> bool:
        at = _position(character, self.talent, self.previous)
        offered = at is not None and self.choice in character.talents[at].talent.choices
        return offered and counters.may_rechoose(character, self.talent)

    def apply(self, character: Character) -> Character:
        changed = _position(character, self.talent, self.previous)
        talents = (each.but(choice=self.choice) if at == changed else each for at, each in enumerate(character.talents))
        return counters.after_rechoosing(character.but(talents=tuple(talents)), self.talent)


class ChangeChoice(Action):
    type: Literal["change_choice"] = "change_choice"
    talent: Name
    choice: Name
    # Which copy, for a Talent that was taken more than once.
    previous: Line | None = None

    def decide(self, character: Character, table: Table) -> ChoiceChanged | Refusal:
        at = _position(character, self.talent, self.previous)
        if at is None:
            return Refusal("talent_not_held", f"{character.name} does not have that Talent.")
        taken = character.talents[at]
        talent = taken.talent
        if not talent.choice_changes_at_rest:
            return Refusal("choice_fixed", f"{talent.name} has no choice that can be changed.")
        if not counters.may_rechoose(character, talent.key):
            return Refusal("needs_rest", f"{talent.name} can be changed once at each Rest. Take a Rest first.")
        if self.choice == taken.choice:
            return Refusal("unchanged", f"{taken.name} is what you have already.")
        refusal = check_choice(talent, self.choice)
        return refusal or ChoiceChanged(talent=talent.key, name=talent.name, previous=taken.choice, choice=self.choice)
