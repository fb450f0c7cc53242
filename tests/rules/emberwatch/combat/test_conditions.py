import pytest

from rules.emberwatch.actions.conditions import ReceiveSpell
from rules.emberwatch.combat.conditions import CONDITIONS, Condition
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.moments import Passing
from rules.emberwatch.dice.pools import Rolled
from rules.emberwatch.dice.records import Cast, Record
from rules.emberwatch.house_rules import HouseRules
from rules.emberwatch.magic.spell_effects import Intent, sent_spell_from
from rules.emberwatch.magic.spells import Spell
from rules.emberwatch.sheet import Sheet
from tests.fixtures.cast import decided, played, solo_table, state_of

BRIN = state_of("brin")


def under(state, condition, **more):
    return played(state, type="add_condition", condition=condition, **more)


def enemy(speed=30):
    return Creature.of("Bog wight", hp=20, soak=6, speed=speed, resistances={})


def sent_spell(effect, potency, **intent):
    spell = Spell(effects=(effect,), form="tether", range="close", potency=potency)
    record = Record.of("spell", "Spell", Rolled(faces=(6, 6, 5)), cast=Cast(spell=spell, skill="soulsong"))
    return sent_spell_from(record, "Brin", Intent(**intent))


def test_all_fourteen_come_and_go():
    assert len(CONDITIONS) == 14
    for key in CONDITIONS.keys() - {"exhausted"}:
        assert played(under(BRIN, key), type="remove_condition", condition=key) == BRIN


def test_exhausted_cuts_hp_and_does_not_give_it_back():
    tired = under(played(state_of("corra"), type="lose_hp", amount=3), "exhausted")
    assert (Sheet(tired).hp.current, Sheet(tired).hp.maximum.total) == (12, 12)
    after = Sheet(played(tired, type="remove_condition", condition="exhausted"))
    assert (after.hp.current, after.hp.maximum.total) == (12, 25)


def test_exhausted_leaves_lower_hp_and_the_point_of_death_alone():
    tired = under(played(BRIN, type="lose_hp", amount=16), "exhausted")
    assert Sheet(tired).hp.current == 4
    assert [Sheet(played(tired, type="lose_hp", amount=n)).status for n in (23, 24)] == ["dying", "dead"]


@pytest.mark.parametrize(("severity", "speed"), [(1, 20), (2, 15), (3, 0)])
def test_slowed(severity, speed):
    assert enemy().under(Condition(key="slowed", severity=severity)).speed.total == speed


def test_actions_and_pools():
    assert [Sheet(under(BRIN, key)).actions.total for key in ("disoriented", "immobilized")] == [1, 0]
    before, blind = Sheet(BRIN), Sheet(under(BRIN, "blinded"))
    assert blind.attacks[1].recipe.dice.total == before.attacks[1].recipe.dice.total - 3
    assert "−3D on any skill (needs sight)" in [bonus.modifier.text for bonus in blind.skill("sneak").recipe.toggles]


def test_a_skill_boon_adds_dice_and_nothing_else():
    before, after = Sheet(BRIN), Sheet(under(BRIN, "fortified", aspect="fortitude", severity=2))
    assert after.skill("fortitude").recipe.dice_rolled == before.skill("fortitude").recipe.dice_rolled + 2
    assert (after.hp, after.soak) == (before.hp, before.soak)


def test_an_aspect_must_suit_the_condition():
    refusal = decided(BRIN, type="add_condition", condition="inspired", aspect="might")
    assert refusal.message == "Inspired cannot apply to Might."


def test_the_more_severe_stays_and_then_the_longer():
    state = under(BRIN, "vulnerable", severity=2, rounds=2)
    assert under(state, "vulnerable", severity=1, rounds=9) == state == under(state, "vulnerable", severity=2, rounds=1)
    assert [(c.severity, c.rounds) for c in under(state, "vulnerable", severity=2).conditions] == [(2, None)]
    assert [(c.severity, c.rounds) for c in under(state, "vulnerable", severity=3, rounds=1).conditions] == [(3, 1)]


def test_rounds_count_down_at_the_end_of_a_turn():
    state = played(under(under(BRIN, "blinded", rounds=2), "infected"), type="end_turn")
    assert [condition.rounds for condition in state.conditions] == [1, None]
    assert decided(state, type="end_turn").label == "Turn ended: no longer Blinded"


@pytest.mark.parametrize("ending", [{"type": "end_scene"}, {"type": "rest", "recovery": "heal"}])
def test_a_scene_takes_its_conditions_and_their_boxes_with_it(ending):
    state = under(under(BRIN, "fortified", aspect="soak", severity=4, scene=True), "infected")
    state = played(state, type="take_damage", amount=1, boxes=3)
    assert Sheet(state).soak.current == 13 + 4 - 3
    after = played(state, **ending)
    assert ([condition.key for condition in after.conditions], Sheet(after).soak.current) == (["infected"], 13)


@pytest.mark.parametrize(("lasts", "ended_by"), [("round", "round_end"), ("next-turn", "turn_start")])
def test_how_long_defend_lasts(lasts, ended_by):
    for moment in ("turn_end", "round_end", "turn_start"):
        after = Passing.of(moment, HouseRules(defend_lasts=lasts)).over(enemy().marked(defending=True))
        assert after.wounds.defending == (moment != ended_by)


@pytest.mark.parametrize(("to_beat", "left"), [(15, 0), (16, 1)])
def test_the_retry_wins_a_tie(to_beat, left):
    state = under(BRIN, "charmed", to_beat=to_beat)
    retry = {"type": "resist_condition", "condition": "charmed", "skill": "fortitude", "instinct": "curiosity"}
    assert len(played(state, solo_table(dice=lambda sides: 5), **retry).conditions) == left


def test_inspired_helps_only_against_the_mind():
    def dice(key):
        state = under(under(BRIN, key, to_beat=30), "inspired", aspect="resolve")
        change = decided(state, type="resist_condition", condition=key, skill="fortitude", instinct="curiosity")
        return len(change.records[0].attempt.rolled.faces)

    assert dice("frightened") == dice("slowed") + 2


@pytest.mark.parametrize(("potency", "feet"), list(enumerate([5, 10, 10, 15, 15, 20, 25, 25, 30, 30], 1)))
def test_bind(potency, feet):
    bound = sent_spell("bind", potency).landed_on(enemy())
    assert (bound.speed.total, bool(bound.has("immobilized"))) == (30 - feet, feet == 30)
    assert {(each.rounds, each.to_beat) for each in bound.conditions} == {(potency, 17)}
    assert bound.freed_from("slowed").conditions == ()


def test_vigor_influence_and_expose():
    assert sent_spell("vigor", 3).landed_on(enemy()).soak.current == 9
    assert sent_spell("vigor", 3, vigor="weakened").landed_on(enemy()).soak.current == 3
    assert sent_spell("vigor", 3, vigor_aspect="nature").landed_on(enemy()).resistance_to("acid").total == 3
    assert sent_spell("expose", 3).text == "Vulnerable (+1D damage, 3 rounds)"
    shaken = sent_spell("influence", 2, influence="shaken", influence_aspect="insight")
    assert shaken.text == "Shaken (−2D on Insight, 2 rounds)"
    assert shaken.landed_on(enemy(), resisted=True).conditions == ()


def test_a_weaker_spell_says_that_it_changed_nothing():
    state = under(BRIN, "vulnerable", severity=2)
    change = ReceiveSpell(working=sent_spell("expose", 3)).decide(state, solo_table())
    assert (change.apply(state), change.label.endswith("The stronger Vulnerable stays")) == (state, True)
