"""One use of a Talent as a ledger stores it, and the uses that a roll or a wound brings about."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from rules.emberwatch.character import Character
from rules.emberwatch.combat.conditions import Condition
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.vitals import creature_of, left_as
from rules.emberwatch.talents import counters
from rules.emberwatch.talents.effects import EFFECTS, Trigger, effects_of, has_bonus
from rules.emberwatch.talents.starter import STARTER_TALENTS
from rules.emberwatch.talents.talent import Talent
from rules.values import Line, Name, Value


class Use(Value):
    """All that one use of a Talent, or one token gained, does to its holder."""

    talent: Name
    name: Name
    counter: Line = ""
    amount: Annotated[int, Field(ge=-counters.MAX_TOKENS, le=counters.MAX_TOKENS)] = 0
    # The key of the Talent whose bonus it readies, and whether it uses up a readied one.
    readies: Line = ""
    was_ready: bool = False
    gives_action: bool = False
    takes_reaction: bool = False
    leaves: Condition | None = None
    stays_up: bool = False

    @property
    def text(self) -> str:
        if self.amount > 0:
            return f"{self.name}: {self.counter} +{self.amount}"
        outcomes = (
            f"{self.counter} −{-self.amount}" * bool(self.amount),
            "one more Action" * self.gives_action,
            "still up, at 1 HP" * self.stays_up,
        )
        return f"Used {self.name}" + f" ({'; '.join(filter(None, outcomes))})" * any(outcomes)

    def made_by(self, character: Character) -> Character:
        if self.amount and (track := counters.find_track(character, self.talent, self.counter)):
            character = counters.with_left(character, track, min(track.ceiling, max(0, track.left + self.amount)))
        if self.was_ready:
            character = counters.with_ready(character, self.talent, ready=False)
        if self.readies:
            character = counters.with_ready(character, self.readies, ready=True)
        if self.takes_reaction or self.leaves or self.stays_up:
            character = left_as(character, self._done_to(creature_of(character)))
        return character.but(actions_spent=character.actions_spent - self.gives_action)

    def _done_to(self, creature: Creature) -> Creature:
        if self.takes_reaction:
            creature = creature.marked(dodged=True)
        if self.leaves:
            creature = creature.under(self.leaves)
        if self.stays_up and creature.hp.current <= 0:
            creature = creature.marked(damage=creature.hp.maximum.total - 1, dead=False)
        return creature


Uses = Annotated[tuple[Use, ...], Field(max_length=30)]


def after_uses(character: Character, uses: Iterable[Use]) -> Character:
    for use in uses:
        character = use.made_by(character)
    return character


def held(character: Character) -> dict[str, Talent]:
    return {taken.talent.key: taken.talent for taken in character.talents}


def paid_use(character: Character, talent: Talent, *, in_fight: bool) -> Use | None:
    """Build the Use that pays for a Talent once, or return None if its counter cannot pay.

    Actions and Reactions count only in a tracked fight.
    """
    track, effects = counters.find_track(character, talent.key, ""), effects_of(talent)
    if track is None or not track.can_pay:
        return None
    return Use(
        talent=talent.key,
        name=talent.name,
        counter=track.counter.name,
        amount=-track.counter.cost,
        readies=talent.key if has_bonus(talent) else effects.readies * (effects.readies in held(character)),
        gives_action=in_fight and effects.gives_action,
        takes_reaction=in_fight and "reaction" in talent.types,
        leaves=effects.leaves,
    )


def drawn_from(character: Character, keys: Iterable[str], *, in_fight: bool) -> Iterator[Use]:
    """Yield the Uses that a roll or a hit spends for these Talents' bonuses: the readied use, or else a new one."""
    talents = held(character)
    for talent in (talents[key] for key in keys if key in talents and has_bonus(talents[key])):
        lasts = effects_of(talent).lasts_scene
        if counters.is_ready(character, talent.key):
            yield from () if lasts else [Use(talent=talent.key, name=talent.name, was_ready=True)]
        elif use := paid_use(character, talent, in_fight=in_fight):
            yield use if lasts else use.but(readies="")


def tokens_for(character: Character, trigger: Trigger) -> Iterator[Use]:
    for talent in held(character).values():
        effects = effects_of(talent)
        track = counters.find_track(character, effects.feeds, "") if trigger in effects.feeds_on else None
        if track and track.left < track.ceiling:
            yield Use(talent=effects.feeds, name=track.talent.name, counter=track.counter.name, amount=1)


def missing_source(character: Character, talent: Talent) -> Talent | None:
    """Find the starter Talent that earns tokens for `talent`, if the character lacks it."""
    source = next((key for key, effects in EFFECTS.items() if effects.feeds == talent.key), None)
    return STARTER_TALENTS[source] if source and source not in held(character) and talent.source != "homebrew" else None


def answers_wounds(character: Character) -> bool:
    every = (effects_of(taken.talent) for taken in character.talents)
    return any(effects.stays_up or "hurt" in effects.feeds_on for effects in every)


def on_being_hurt(character: Character, before: Creature, after: Creature) -> Iterator[Use]:
    """Yield the Uses that a loss of HP triggers: tokens gained, and any Talent that keeps the character up."""
    if after.hp.current >= before.hp.current:
        return
    yield from tokens_for(character, "hurt")
    if before.status == "up" and after.status != "up":
        for talent in held(character).values():
            if effects_of(talent).stays_up and (use := paid_use(character, talent, in_fight=False)):
                yield use.but(stays_up=True)
