"""The Change that records what an action did: its dice and their effects. Applying it runs no rule again."""

from typing import Annotated, Any, Self

from pydantic import Field

from rules.emberfall.actions.base import PartyChange
from rules.emberfall.d20 import LogLine
from rules.emberfall.definitions import IF_USED, Id, Key, Tally
from rules.emberfall.fighting.state import Fight
from rules.emberfall.figures import Figures
from rules.emberfall.hero import Condition, Hero
from rules.emberfall.party import Beat, Party
from rules.emberfall.scene import Scene
from rules.values import Value, refuse

BEATS_KEPT = 12


class Mark(Value):
    """One member's condition before and after an action."""

    member: Id
    before: Condition
    after: Condition
    # Vitality and Energy restored past the maximum. They count if an undo leaves room for them.
    spare_vitality: Annotated[Tally, IF_USED] = 0
    spare_energy: Annotated[Tally, IF_USED] = 0

    @classmethod
    def of(cls, before: Hero, scene: Scene) -> Self:
        after = scene.party.member(before.id).condition
        return cls(
            member=before.id,
            before=before.condition,
            after=after,
            spare_vitality=0 if after.damage else scene.spare_vitality[before.id],
            spare_energy=0 if after.energy_spent else scene.spare_energy[before.id],
        )

    def onto(self, now: Condition) -> Condition:
        """Apply the same change to another starting condition, as when an earlier wound was undone."""
        before, after = self.before, self.after
        used = {key: now.used.get(key, 0) + after.used.get(key, 0) - before.used.get(key, 0) for key in after.used}
        untouched = {key: count for key, count in now.used.items() if key not in before.used and key not in used}
        return after.but(
            damage=max(0, now.damage + after.damage - before.damage - self.spare_vitality),
            energy_spent=max(0, now.energy_spent + after.energy_spent - before.energy_spent - self.spare_energy),
            used={key: count for key, count in {**untouched, **used}.items() if count > 0},
        )

    def fits(self, party: Party) -> bool:
        figures = Figures(party, party.member(self.member))
        now, before, after = figures.hero.condition, self.before, self.after
        if after.status in ("dying", "dead") and not party.full_rules:
            return False
        if now == before:
            return True
        if not now.status == before.status == after.status == "up":
            return now.but(energy_spent=0, used={}) == before.but(energy_spent=0, used={})
        spent = [key for key, count in after.used.items() if count > before.used.get(key, 0)]
        return (
            after.damage - before.damage < figures.vitality
            and after.energy_spent - before.energy_spent <= figures.energy
            and all(map(figures.uses_left, spent))
        )


class Outcome(PartyChange):
    lines: Annotated[tuple[LogLine, ...], Field(max_length=1000)] = ()
    marks: Annotated[tuple[Mark, ...], Field(max_length=3)] = ()
    drunk: Annotated[dict[Key, Id], Field(max_length=2)] = {}
    # The fight afterwards, if this was part of one.
    fight: Fight | None = None
    xp: Tally = 0
    gold: Tally = 0

    @classmethod
    def of(cls, before: Party, scene: Scene, text: str, **more: Any) -> Self:
        after = scene.party
        marks = (Mark.of(hero, scene) for hero in before.members)
        drunk = {stack.item.key: stack.count - after.count(stack.item.key) for stack in before.pack}
        return cls(
            text=text,
            lines=tuple(scene.lines),
            marks=tuple(
                mark for mark in marks if mark.before != mark.after or mark.spare_vitality or mark.spare_energy
            ),
            drunk={key: count for key, count in drunk.items() if count},
            fight=scene.fight.but(step=scene.fight.step + 1) if after.fight != before.fight else None,
            xp=after.xp - before.xp,
            gold=after.gold - before.gold,
            **more,
        )

    def check(self, party: Party) -> None:
        for key, count in self.drunk.items():
            party.packed(key, count)
        if not all(mark.fits(party) for mark in self.marks) or not self._follows(party) or self.apply(party).stuck:
            refuse("changed", "The party is not as it was when these dice fell.")

    def _follows(self, party: Party) -> bool:
        if not self.fight:
            return True
        if self.fight.members != tuple(hero.id for hero in party.members):
            return False
        now = party.fighting
        if self.fight.step == 1:
            return now is None and bool(party.standing)
        return now is not None and (now.number, now.step + 1) == (self.fight.number, self.fight.step)

    def _beat(self, party: Party) -> Beat:
        fight = self.fight or party.fighting
        had = {foe.id: foe.vitality for foe in party.fighting.foes} if party.fighting else {}
        foes = {foe.id: foe.vitality - had.get(foe.id, foe.max_vitality) for foe in (fight.foes if fight else ())}
        return Beat(
            title=self.text,
            lines=self.lines,
            fight=fight.number if fight else None,
            members={mark.member: mark.before.damage - mark.after.damage for mark in self.marks},
            foes={foe: swing for foe, swing in foes.items() if swing},
        )

    def apply(self, party: Party, /) -> Party:
        log = (*party.log, self._beat(party))[-BEATS_KEPT:]
        for mark in self.marks:
            hero = party.member(mark.member)
            party = party.with_member(hero.but(condition=mark.onto(hero.condition)))
        for key, count in self.drunk.items():
            party = party.with_item(party.packed(key), -count)
        if self.fight:
            party = party.but(fight=self.fight, after_breather=False)
        return party.but(xp=party.xp + self.xp, gold=party.gold + self.gold, log=log, last_test=None)
