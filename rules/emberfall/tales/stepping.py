"""One step of a tale, worked out as the ordinary changes that it is made of."""

from collections.abc import Mapping
from typing import Any

from rules.emberfall.actions import fights, growth, health, legend, roster, testing, trade
from rules.emberfall.actions.base import PartyAction
from rules.emberfall.actions.outcomes import Outcome
from rules.emberfall.creation import READY_MADE
from rules.emberfall.d20 import LogLine
from rules.emberfall.definitions import look_up, own_key
from rules.emberfall.enemies import Enemy
from rules.emberfall.party import Party
from rules.emberfall.tales.format import Gifts, Place, TaleFight, TaleRecord, Telling
from rules.emberfall.tales.offers import Offer
from rules.values import Dice, Refusal, Refused


class StartTaleFight(fights.StartFight):
    """Start a fight against a tale's own enemies, which are not in the party's library."""

    written: dict[str, Enemy]

    def known(self, party: Party) -> Mapping[str, Enemy]:
        return self.written


class Step:
    """A working copy of the party, with the changes made to it so far."""

    def __init__(self, party: Party, telling: Telling, dice: Dice) -> None:
        self.party, self.tale, self.place, self.dice = party, telling.tale, telling.place, dice
        self.record = party.tales.get(telling.key, TaleRecord())
        self.changes: list[Any] = []
        self.lines: list[LogLine] = []
        self.paid: list[str] = []

    def attempt(self, action: PartyAction, *, quietly: bool = False) -> Refusal | None:
        """Take an action if the party can. A gift that it cannot take is passed over."""
        change = action.decide(self.party, self.dice)
        if isinstance(change, Refusal):
            return change
        self.changes.append(change)
        self.party = change.apply(self.party)
        if not quietly:
            rolled = change.lines if isinstance(change, Outcome) else ()
            self.lines += rolled or [LogLine(text=f"{change.label}.")]
        return None

    def do(self, action: PartyAction) -> None:
        if refusal := self.attempt(action):
            raise Refused(refusal)

    def take(self, offer: Offer) -> Place:
        if self.place.fight or not self.party.standing:
            for hero in self.party.members:
                if hero.down:
                    self.do(health.Heal(member=hero.id, amount=1))
        if fought := self.place.fight:
            return self._after(fought)
        choice = offer.choice
        assert choice is not None
        if choice.needs.gold:
            self.do(growth.Pay(gold=choice.needs.gold))
        if choice.fight:
            self.do(self._fight(offer.key, choice.fight, escape=bool(choice.fled)))
            assert self.party.fight is not None
            fight = TaleFight(number=self.party.fight.number, key=offer.key, choice=choice)
            return self.place.but(step=self.place.step + 1, fight=fight, news=())
        if trial := offer.trial:
            self.do(testing.RollTest(**dict(trial)))
            if not self.changes[-1].test.roll.succeeded:
                return self.arrive(choice.otherwise or choice.to)
        return self.arrive(choice.to)

    def _fight(self, key: str, counts: dict[str, int], *, escape: bool) -> fights.StartFight:
        known = {**self.party.enemies, **self.tale.enemies}
        unpaid = {} if self.record.pays(f"fight:{key}") else {"xp": 0, "gold": 0}
        written = {name: look_up(known, name, "enemy").but(**unpaid) for name in counts}
        return StartTaleFight(enemies=counts, escape=escape, written=written)

    def _after(self, fought: TaleFight) -> Place:
        choice, outcome = fought.choice, self.party.fight.outcome if self.party.fight else None
        if outcome == "won":
            self._pays(f"fight:{fought.key}")
            return self.arrive(choice.to)
        return self.arrive((choice.fled if outcome == "fled" else choice.otherwise) or choice.to)

    def _pays(self, key: str) -> bool:
        if pays := self.record.pays(key):
            self.paid.append(key)
        return pays

    def arrive(self, key: str) -> Place:
        scene = self.tale.scene(key)
        if scene.gives != Gifts() and self._pays(key):
            self._pay(scene.gives)
        if scene.gives.deed:
            deed = look_up(self.tale.deeds, scene.gives.deed, "deed")
            self.attempt(legend.WriteDeed(name=deed.name, title=deed.title), quietly=True)
            self.attempt(legend.EarnDeed(deed=own_key(deed.name)))
        if scene.merchant:
            self.attempt(trade.VisitMerchant(trade=scene.merchant))
        if scene.rest:
            self.attempt(health.FullRest() if scene.rest == "full" else health.Breather())
        seen = tuple(dict.fromkeys((*self.place.seen, key)))
        return Place(scene=key, step=self.place.step + 1, seen=seen, news=tuple(self.lines))

    def _pay(self, gifts: Gifts) -> None:
        self.attempt(growth.Award(xp=gifts.xp, gold=gifts.gold))
        for item in gifts.items:
            self.attempt(trade.Loot(item=item))
        if gifts.gear:
            self.attempt(legend.FindLegendary(**dict(look_up(self.tale.gear, gifts.gear, "piece of gear"))))
        if gifts.skill:
            self._teach([legend.TeachSkill(member=hero.id, skill=gifts.skill) for hero in self.party.living])
        if gifts.training:
            self._teach([legend.TrainTalent(member=hero.id, talent=gifts.training) for hero in self.party.living])
        if gifts.companion:
            hero = look_up(READY_MADE, gifts.companion, "companion")
            hero = hero.but(played_by="game", talents=hero.talents[: self.party.switches.talents])
            if all(member.name != hero.name for member in self.party.members):
                self.attempt(roster.Recruit(hero=hero))

    def _teach(self, lessons: list[PartyAction]) -> None:
        """Give a lesson to the first member who can take it."""
        for lesson in lessons:
            if not self.attempt(lesson):
                return
