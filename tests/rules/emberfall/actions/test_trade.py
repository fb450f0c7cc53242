"""Section 12: money, merchants and the pack."""

from rules.emberfall.gear import GEAR
from tests.fixtures.emberfall import figures, party_of, play, refusal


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
