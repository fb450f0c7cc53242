"""The Scene: a working copy of the party that resolves one action, rolls its dice and logs what happened."""

from collections import Counter
from typing import Any, Literal

from rules.emberfall.d20 import Check, LogLine, Roll, Thrown, better_of, throw, total
from rules.emberfall.definitions import NUMBERS, Harm
from rules.emberfall.fighting.state import Fight
from rules.emberfall.figures import Figures
from rules.emberfall.party import Party
from rules.values import Dice, refuse

# What a Wayfolk will spend Lucky on, said before the dice fall: a failed d20, or a poor damage or healing die.
Luck = Literal["d20", "amount"]


class Scene:
    def __init__(self, party: Party, dice: Dice, luck: Luck | None = None) -> None:
        self.party = party
        self.dice = dice
        self.luck = luck
        self.lines: list[LogLine] = []
        # Vitality and Energy that were restored past the maximum, by member.
        self.spare_vitality: Counter[int] = Counter()
        self.spare_energy: Counter[int] = Counter()

    def __getitem__(self, member: int) -> Figures:
        return Figures(self.party, self.party.member(member))

    @property
    def fight(self) -> Fight:
        return self.party.fight or refuse("no_fight", "There is no fight going on.")

    @fight.setter
    def fight(self, fight: Fight) -> None:
        self.party = self.party.but(fight=fight)

    def say(self, text: str, dice: tuple[Thrown, ...] = (), tone: str = "note") -> None:
        self.lines.append(LogLine.model_validate({"text": text, "dice": dice, "tone": tone}))

    def set(self, member: int, **condition: Any) -> None:
        hero = self.party.member(member)
        self.party = self.party.with_member(hero.but(condition=hero.condition.but(**condition)))

    def spend(self, member: int, key: str) -> None:
        used = self.party.member(member).condition.used
        self.set(member, used={**used, key: used.get(key, 0) + 1})

    def roll(self, member: int, check: Check) -> Roll:
        roll = check.roll(self.dice)
        if not roll.succeeded and self._spends_luck(member, "d20"):
            return roll.but(dice=better_of(roll.dice, self.dice))
        return roll

    def throw(self, member: int, count: int, sides: int) -> tuple[Thrown, ...]:
        thrown = throw(self.dice, count, sides)
        if any(die.face <= sides // 2 for die in thrown) and self._spends_luck(member, "amount"):
            return better_of(thrown, self.dice)
        return thrown

    def _spends_luck(self, member: int, luck: Luck) -> bool:
        if self.luck != luck or not self[member].lucky:
            return False
        self.spend(member, "lucky")
        self.say(f"{self[member].hero.name} is Lucky, and rolls a die again.")
        return True

    def heal(self, member: int, amount: int, source: str, dice: tuple[Thrown, ...] = ()) -> None:
        figures = self[member]
        most = figures.max_vitality.total
        vitality = min(most, figures.vitality + max(1, amount))
        self.spare_vitality[member] += figures.vitality + max(1, amount) - vitality
        self.set(member, status="up", damage=most - vitality, holds=0, slips=0)
        rises = "" if figures.hero.standing else " and gets up"
        gain = f"regains {vitality - figures.vitality} Vitality{rises} ({vitality} of {most})"
        self.say(f"{source}: {figures.hero.name} {gain}.", dice, "heal")

    def heal_by_dice(self, roller: int, member: int, amount: tuple[int, int, int], source: str) -> None:
        count, sides, bonus = amount
        thrown = self.throw(roller, count, sides)
        self.heal(member, total(thrown) + bonus, source, thrown)

    def restore_energy(self, member: int, amount: int, source: str) -> None:
        figures = self[member]
        most = figures.max_energy.total
        energy = min(most, figures.energy + amount)
        self.spare_energy[member] += figures.energy + amount - energy
        self.set(member, energy_spent=most - energy)
        gain = f"regains {energy - figures.energy} Energy ({energy} of {most})"
        self.say(f"{source}: {figures.hero.name} {gain}.", tone="heal")

    def hurt(self, member: int, amount: int, harm: Harm, dice: tuple[Thrown, ...] = (), sum_text: str = "") -> None:
        figures = self[member]
        name = figures.hero.name
        notes = [sum_text] if sum_text else []
        for halves, reason in (
            (harm == "fire" and figures.has("ember-blood"), "Emberborn blood"),
            (harm == "physical" and figures.effect("fury"), "Fury"),
            (figures.effect("draw"), "drawing the blow"),
        ):
            if halves:
                amount //= 2
                notes.append(f"halved by {reason}")
        amount = max(1, amount)
        kind = "" if harm == "physical" else f" {harm}"
        detail = f" ({', '.join(notes)})" if notes else ""
        self.say(f"{name} takes {amount}{kind} damage{detail}.", dice, "harm")
        most = figures.max_vitality.total
        if not figures.hero.standing:
            self._tally(member, slips=1)
        elif amount < figures.vitality:
            self.set(member, damage=most - figures.vitality + amount)
        elif figures.uses_left("relentless"):
            self.spend(member, "relentless")
            self.set(member, damage=most - 1)
            self.say(f"{name} is Relentless, and stays up with 1 Vitality.", tone="heal")
        else:
            self.set(member, damage=most, status="dying" if self.party.full_rules else "stable")
            self.say(f"{name} is Down.", tone="mishap")

    def last_breath(self, member: int) -> None:
        roll = self.roll(member, Check(bonus=0, target=NUMBERS.hold_on))
        if roll.result == "triumph":
            self.heal(member, 1, "Last Breath, a natural 20", roll.dice)
            return
        outcome = {"success": "holds on", "failure": "slips", "mishap": "slips twice"}[roll.result]
        self.say(f"Last Breath: {self[member].hero.name} rolls {roll.natural} and {outcome}.", roll.dice, roll.result)
        self._tally(member, holds=roll.succeeded, slips={"failure": 1, "mishap": 2}.get(roll.result, 0))

    def _tally(self, member: int, *, holds: int = 0, slips: int = 0) -> None:
        if not self.party.full_rules:
            return
        hero = self.party.member(member)
        holds, slips = hero.condition.holds + holds, hero.condition.slips + slips
        if slips >= NUMBERS.breaths:
            self.set(member, status="dead", slips=NUMBERS.breaths)
            self.say(f"{hero.name} has died.", tone="mishap")
        elif holds >= NUMBERS.breaths:
            self.set(member, status="stable", holds=0, slips=0)
            self.say(f"{hero.name} is stable.", tone="heal")
        else:
            self.set(member, status="dying", holds=holds, slips=slips)
