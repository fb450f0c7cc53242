"""Sections 12, 13 and 15: money, the party, scaling and difficulty."""

import pytest

from rules.emberfall.enemies import Enemy, muster
from rules.emberfall.game import EMBERFALL
from rules.emberfall.gear import GEAR
from tests.fixtures.emberfall import build_of, facing, figures, party_of, play, refusal

ADDER = Enemy(name="Adder", vitality=18, guard=12, strike=4, bonus=1)


def test_the_five_printed_prices_are_fixed_and_the_rest_are_not():
    printed = {key: item.price for key, item in GEAR.items() if item.printed}
    assert printed == {"meal": 1, "bed": 2, "healing-draught": 25, "long-blade": 15, "mail-hauberk": 120}
    party = party_of("hedda")
    assert "book fixes" in refusal(party, "set_price", item="long-blade", price=1)
    assert play(play(party, "set_price", item="spear", price=9), "buy", item="spear").gold == 16


def test_buying_with_exactly_enough_and_one_too_few():
    party = party_of("hedda")
    assert play(party, "buy", item="healing-draught").gold == 0
    party = play(party, "buy", item="meal")
    assert party.pack == ()
    assert (
        refusal(party, "buy", item="healing-draught") == "That costs 25 gold and the purse holds 24: 1 more is needed."
    )


def test_merchants_pay_half_and_a_fence_more():
    party = play(party_of("hedda"), "loot", name="long blade", count=2)
    sold = play(party, "sell", item="long-blade")
    assert (sold.gold, sold.count("long-blade")) == (25 + 7, 1)
    assert play(play(party, "visit_merchant", fence=True), "sell", item="long-blade", count=2).gold == 25 + 18
    assert refusal(party, "sell", item="long-blade", count=3) == "The pack holds 2 × Long Blade, not 3."


def test_a_merchant_stocks_their_trade_at_drifted_prices():
    party = play(party_of("hedda"), "visit_merchant", 5, 4, trade="smith", drift=10, roll_mood=True)
    assert play(party, "buy", item="long-blade").gold == 25 - 18
    assert refusal(party, "buy", item="bed") == "The smith has no Bed for sale."


def test_the_story_gives_and_takes():
    party = play(play(party_of("hedda"), "loot", name="Silver cup", value=31), "pay", gold=20)
    assert play(party, "sell", item=party.pack[0].item.key).gold == 5 + 15
    assert "1 more is needed" in refusal(party, "pay", gold=6)


def test_gear_is_personal_and_swaps_through_the_pack():
    party = play(party_of("hedda"), "loot", item="greatblade")
    assert "both hands" in refusal(party, "equip", member=1, item="greatblade")
    party = play(play(party, "unequip", member=1, slot="shield"), "equip", member=1, item="greatblade")
    assert (figures(party).damage, figures(party).guard.total) == ("1d12 + 4", 13)
    assert [stack.item.key for stack in party.pack] == ["shield", "long-blade"]


def test_a_recruit_joins_at_the_leaders_level_up_to_three():
    party = play(party_of("pim", "isaude", xp=150), "recruit", hero=build_of("hedda"))
    assert figures(party, 3).vitality == 32
    assert refusal(party, "recruit", hero=build_of("orrik")) == "A party has at most 3 members."
    party = play(play(party, "lead", member=3), "dismiss", member=1)
    assert [hero.id for hero in party.members] == [3, 2]
    assert "one member at least" in refusal(party_of("pim"), "dismiss", member=1)


def test_enemy_vitality_18_at_each_difficulty():
    assert [muster([(ADDER, 1)], 1, mode)[0].vitality for mode in ("story", "normal", "hard", "brutal")] == [
        12,
        18,
        22,
        27,
    ]
    assert muster([(ADDER.but(vitality=1), 1)], 1, "story")[0].vitality == 1


@pytest.mark.parametrize(
    ("mode", "size", "changes"),
    [
        ("story", 1, (-2, -1, -2)), ("story", 3, (-2, -1, -2)), ("normal", 2, (0, 0, 0)),
        ("hard", 1, (0, 0, 1)), ("hard", 2, (1, 1, 2)), ("hard", 3, (1, 1, 2)),
        ("brutal", 1, (0, 0, 1)), ("brutal", 2, (1, 1, 2)), ("brutal", 3, (2, 2, 3)),
    ],
)  # fmt: skip
def test_the_difficulty_table(mode, size, changes):
    foe = muster([(ADDER, 2)], size, mode)[0]
    assert (foe.guard - 12, foe.strike - 4, foe.bonus - 1) == changes


@pytest.mark.parametrize(
    ("named", "written", "size", "met"),
    [
        (False, 2, 1, (2, 18, 1)), (False, 2, 2, (3, 19, 1)), (False, 2, 3, (3, 21, 1)),
        (False, 1, 2, (1, 22, 2)), (False, 1, 3, (1, 27, 3)), (True, 2, 3, (2, 27, 3)),
    ],
)  # fmt: skip
def test_scaling_adds_to_a_group_and_toughens_a_lone_or_named_foe(named, written, size, met):
    foes = muster([(ADDER.but(named=named), written)], size, "normal")
    assert (len(foes), foes[0].vitality, foes[0].bonus) == met


def test_difficulty_counts_only_from_the_next_fight():
    fighting = facing(party_of("hedda"))
    party = play(fighting, "set_difficulty", difficulty="brutal")
    assert party.fight == fighting.fight
    assert play(play(party, "run"), "start_fight", enemies={"fen-adder": 1}).fight.foes[0].vitality == 27


def decided(party, action, **fields):
    return EMBERFALL.read_action({"type": action, **fields}).decide(party, None)


def test_a_recruit_rests_on_the_level_that_their_spells_need():
    seasoned = party_of("hedda", xp=450)
    joined = decided(seasoned, "recruit", hero=build_of("isaude", spells=["kiln-breath"]))
    assert (joined.stands(seasoned), joined.stands(seasoned.but(xp=0))) == (True, False)


@pytest.mark.parametrize(
    "forged",
    [
        {"stats": {"might": 3, "grace": 3, "wits": 3, "presence": 3}},
        {"skills": ["dawn-hymn"]},
        {"condition": {"status": "dead"}},
        {"weapon": GEAR["knife"].but(kind="armor")},
    ],
)
def test_a_file_cannot_recruit_a_hero_whom_the_builder_would_not_make(forged):
    party = party_of("hedda")
    joined = decided(party, "recruit", hero=build_of("pim")).model_dump()
    assert not EMBERFALL.read_change(joined | {"hero": joined["hero"] | forged}).stands(party)


def test_dying_rests_on_the_full_rules():
    felled = decided(party_of("hedda"), "take_damage", amount=99)
    assert (felled.stands(party_of("hedda")), felled.stands(party_of("hedda", rules="chapters"))) == (True, False)
