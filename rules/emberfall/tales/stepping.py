"""One step of a tale, worked out as the ordinary changes that it is made of."""

from collections.abc import Mapping
from typing import Any

from rules.emberfall.actions import fights, growth, health, legend, roster, testing, trade
from rules.emberfall.actions.base import PartyAction
from rules.emberfall.actions.outcomes import Outcome
from rules.emberfall.creation import READY_MADE
from rules.emberfall.d20 import LastTest, LogLine
from rules.emberfall.definitions import look_up, own_key
from rules.emberfall.enemies import Enemy
from rules.emberfall.party import Party
from rules.emberfall.tales.format import Choice, FailedTest, Gifts, Place, Rewarding, TaleFight, TaleRecord, Telling
from rules.emberfall.tales.offers import Offer, rerolls
from rules.engine import Change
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
        self.trading = False

    def attempt(self, action: PartyAction, *, quietly: bool = False) -> Refusal | None:
        """Take an action, or return its refusal, so that a reward that the party cannot take can be skipped."""
        change = action.decide(self.party, self.dice)
        if isinstance(change, Refusal):
            return change
        self._make(change, quietly=quietly)
        return None

    def _make(self, change: Change[Party], *, quietly: bool = False) -> None:
        self.changes.append(change)
        self.party = change.apply(self.party)
        if not quietly:
            rolled = change.lines if isinstance(change, Outcome) else ()
            self.lines += rolled or [LogLine(text=f"{change.label}.")]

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
        if failed := self.place.failed:
            return self._answer(failed, offer.key)
        choice = offer.choice
        assert choice is not None
        if choice.needs.gold:
            self.do(growth.Pay(gold=choice.needs.gold))
        if choice.fight:
            self.do(self._fight(offer.key, choice))
            assert self.party.fight is not None
            fight = TaleFight(number=self.party.fight.number, key=offer.key, choice=choice)
            return self.place.but(step=self.place.step + 1, fight=fight, news=())
        if trial := offer.trial:
            self.do(testing.RollTest(**dict(trial)))
            return self._tested(offer.key, choice, self.changes[-1].test)
        return self._succeed(offer.key, choice)

    def _tested(self, key: str, choice: Choice, test: LastTest) -> Place:
        """Go where a test leads, unless it failed and its hero can roll it again."""
        if test.roll.succeeded:
            return self._succeed(key, choice)
        if not rerolls(self.party, test):
            return self.arrive(choice.otherwise or choice.to)
        failed = FailedTest(key=key, choice=choice, test=test)
        return self.place.but(step=self.place.step + 1, failed=failed, news=tuple(self.lines))

    def _answer(self, failed: FailedTest, answer: str) -> Place:
        if not (reroll := rerolls(self.party, failed.test).get(answer)):
            return self.arrive(failed.choice.otherwise or failed.choice.to)
        # The step's number ties it to the first roll, which the party's last test may no longer be.
        rolled = reroll.resolve(self.party, self.dice).but(replaces=None)
        self._make(rolled)
        return self._tested(failed.key, failed.choice, rolled.test)

    def _succeed(self, key: str, choice: Choice) -> Place:
        self._reward(f"choice:{key}", choice, fought=bool(choice.fight))
        return self.arrive(choice.to)

    def _fight(self, key: str, choice: Choice) -> fights.StartFight:
        known, counts = {**self.party.enemies, **self.tale.enemies}, choice.enemies(len(self.party.living))
        unpaid = {} if self.record.pays(f"choice:{key}") else {"xp": 0, "gold": 0}
        written = {name: look_up(known, name, "enemy").but(**unpaid) for name in counts}
        return StartTaleFight(enemies=counts, escape=bool(choice.fled), written=written)

    def _after(self, fought: TaleFight) -> Place:
        choice, outcome = fought.choice, self.party.fight.outcome if self.party.fight else None
        if outcome == "won":
            return self._succeed(fought.key, choice)
        return self.arrive((choice.fled if outcome == "fled" else choice.otherwise) or choice.to)

    def arrive(self, key: str) -> Place:
        self._reward(key, self.tale.scene(key))
        seen = tuple(dict.fromkeys((*self.place.seen, key)))
        return Place(scene=key, step=self.place.step + 1, seen=seen, news=tuple(self.lines), trading=self.trading)

    def _reward(self, key: str, source: Rewarding, *, fought: bool = False) -> None:
        if (fought or source.gives != Gifts()) and self.record.pays(key):
            self.paid.append(key)
            self._pay(source.gives)
        if source.gives.deed:
            deed = look_up(self.tale.deeds, source.gives.deed, "deed")
            self.attempt(legend.WriteDeed(name=deed.name, title=deed.title), quietly=True)
            self.attempt(legend.EarnDeed(deed=own_key(deed.name)))
        if source.merchant:
            self.trading = True
            self.attempt(trade.VisitMerchant(trade=source.merchant))
        if source.rest == "full":
            self.attempt(health.FullRest())
        # A day has only two breathers, so none is spent on a fresh party.
        elif source.rest and any(hero.condition.damage or hero.condition.energy_spent for hero in self.party.living):
            self.attempt(health.Breather())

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
            self._recruit(gifts.companion)

    def _recruit(self, key: str) -> None:
        hero = look_up(READY_MADE, key, "companion")
        hero = hero.but(played_by="game", talents=hero.talents[: self.party.switches.talents])
        if all(member.name != hero.name for member in self.party.members):
            self.attempt(roster.Recruit(hero=hero))

    def _teach(self, lessons: list[PartyAction]) -> None:
        """Teach a skill or a Talent to the first member who can learn it. `lessons` has an action for each member."""
        for lesson in lessons:
            if not self.attempt(lesson):
                return
