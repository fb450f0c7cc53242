"""Random careers from level 1 to 10, through the real writer."""

import pytest
from django.core.management import call_command
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from characters import drafts
from characters.writing import act
from ledger import history
from ledger.models import LedgerEntry
from ledger.portable import CheckedLedger, filed_lines
from rules.emberwatch.actions.picks import PickComponent, PickInstinct, PickTalent
from rules.emberwatch.character import KEEP_TARGETS
from rules.emberwatch.creation.build import Build
from rules.emberwatch.definitions import INSTINCTS, SKILLS
from rules.emberwatch.game import EMBERWATCH
from rules.emberwatch.magic.components import COMPONENTS
from rules.values import Refusal, Refused
from tests.fixtures.cast import sample


def one(*values):
    return st.sampled_from(values)


def action(name, /, **fields):
    return st.fixed_dictionaries({"type": st.just(name), **fields})


SKILL = one("sneak", "fortitude", "soulsong", "primacy") | one(*SKILLS)
INSTINCT, COMPONENT, REASON = one(*INSTINCTS), one(*COMPONENTS), st.just("So")
TALENT, ITEM = one("armored", "arcane-charm", "stout-heart", "too-stubborn-to-fall"), st.integers(1, 7)
CONDITION = one("exhausted", "slowed", "infected", "vulnerable")

GROWING = st.one_of(
    action("raise_skill", skill=SKILL),
    action("raise_keep", target=one("sneak", "awareness", "effect:heal") | one(*KEEP_TARGETS)),
    action("buy_component", component=COMPONENT),
    action("shift_instinct", up=INSTINCT, down=INSTINCT),
)
RULINGS = st.one_of(
    action("set_rank", skill=SKILL, rank=st.integers(0, 7), reason=REASON),
    action("set_keep", target=one("sneak", "effect:heal"), keep=st.integers(1, 7), reason=REASON),
    action("adjust_xp", earned=st.integers(-20, 20), unspent=st.integers(-20, 20), reason=REASON),
    action("set_component", component=COMPONENT, known=st.booleans(), reason=REASON),
    action("grant_talent", talent=TALENT, reason=REASON),
    action("remove_talent", talent=TALENT, reason=REASON),
    action("revive", reason=REASON),
    action("set_resources", rank=st.integers(0, 6)),
    action("grant_item", item=one("dagger", "heater", "hardened-leather-armor")),
    action("grant_asset", name=st.just("A favour")),
)
PLAY = st.one_of(
    action("take_damage", amount=st.integers(1, 30), boxes=st.integers(0, 3)),
    action("heal", amount=st.integers(1, 30)),
    action("rest", recovery=one("heal", "repair")),
    action("add_condition", condition=CONDITION, rounds=st.integers(1, 3)),
    action("remove_condition", condition=CONDITION),
    action("place_item", item=ITEM, place=one("hand", "worn", "stowed")),
    action("remove_item", item=ITEM),
    action("set_temporary_soak", boxes=st.integers(0, 5)),
    action("acquire", item=one("dagger", "sword"), instinct=INSTINCT),
    one(*({"type": name} for name in ("end_turn", "end_scene", "stabilize", "defend", "force_purchase"))),
)


class Career(RuleBasedStateMachine):
    def __init__(self, owner, finished):
        super().__init__()
        self.owner, self.finished, self.seat = owner, finished, None

    @initialize(name=one("brin", "corra"))
    def create(self, name):
        self.seat = drafts.create(self.owner, Build(**sample(name)))

    def take(self, action):
        """The line written, or None if the rules refused, in which case nothing may have changed."""
        try:
            self.seat, receipt = act(self.owner, self.seat.id, EMBERWATCH.read_action(action))
        except Refused:
            length = self.seat.ledger.length
            self.seat.ledger.refresh_from_db()
            assert self.seat.ledger.length == length
            return None
        return receipt.entry

    def open_picks(self):
        state, table = self.seat.state, self.seat.table
        picks = [PickInstinct(instinct=key) for key in INSTINCTS] + [PickComponent(component=key) for key in COMPONENTS]
        picks += [PickTalent(talent=key) for key in table.book.talents]
        return [pick.model_dump() for pick in picks if not isinstance(pick.decide(state, table), Refusal)]

    def earn(self, amount):
        assert self.take({"type": "award_xp", "amount": amount})

    def pick(self, which):
        if self.seat.state.pending.total:
            picks = self.open_picks()
            assert self.take(picks[which % len(picks)])

    @rule(xp=st.integers(15, 60), actions=st.tuples(PLAY, RULINGS, GROWING, GROWING), which=st.integers(0, 99))
    def play_a_session(self, xp, actions, which):
        self.earn(xp)
        for action in actions:
            self.take(action)
        self.pick(which)

    @rule(action=GROWING | RULINGS | PLAY)
    def do_then_undo(self, action):
        before = self.seat.state
        if entry := self.take(action):
            # Undoing a revival kills, which must be confirmed.
            assert self.take({"type": "undo", "entry": entry, "cascade": action["type"] == "revive"})
        assert self.seat.state == before

    @precondition(lambda self: self.seat.ledger.length > 1)
    @rule(
        kinds=one(["award"], ["award", "purchase"], ["gm", "gear", "wound", "pick", "shift"]), which=st.integers(0, 99)
    )
    def undo_an_earlier_line(self, kinds, which):
        if lines := self.seat.ledger.entries.filter(kind__in=kinds).values_list("number", flat=True):
            self.take({"type": "undo", "entry": lines[which % len(lines)], "cascade": True})

    @invariant()
    def the_ledger_sums_to_the_balance_and_replays_to_the_sheet(self):
        state, ledger = self.seat.state, self.seat.ledger
        assert sum(ledger.entries.values_list("xp", flat=True)) == state.xp_unspent >= 0
        assert history.replay(EMBERWATCH, ledger) == (state, [])
        assert EMBERWATCH.state.model_validate_json(ledger.state) == state

    def teardown(self):
        """Every career ends at level 10 with all picks made, and then loses the award that took it there."""
        if self.seat:
            self.earn(max(1, 400 - self.seat.state.xp_earned))
            last_award = self.seat.ledger.length
            while self.seat.state.pending.total:
                self.pick(0)
            self.finished.append(self.seat.state)
            assert self.take({"type": "undo", "entry": last_award, "cascade": True})
            self.the_ledger_sums_to_the_balance_and_replays_to_the_sheet()
            CheckedLedger(EMBERWATCH, filed_lines(self.seat.ledger)).expect(self.seat.state)


@pytest.mark.sweep
def test_random_careers_to_level_10(ann, dice):
    finished = []
    run_state_machine_as_test(lambda: Career(ann, finished), settings=settings(max_examples=6, stateful_step_count=20))
    assert {"purchase", "shift", "gm", "wound", "undo"} <= set(LedgerEntry.objects.values_list("kind", flat=True))
    assert LedgerEntry.objects.filter(label__endswith="rested on it").exists()
    for state in finished:
        assert (state.level, state.talent_picks, sum(state.instincts.values())) == (10, 22, 24)
    call_command("verify")
