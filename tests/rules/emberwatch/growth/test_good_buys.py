from rules.emberwatch.growth.good_buys import good_buys
from rules.emberwatch.growth.offers import skills_for_sale
from rules.emberwatch.sheet import Sheet
from tests.fixtures.cast import solo_table, state_of


def suggested(character):
    affordable = [offer for offer in skills_for_sale(character, solo_table()) if not offer.refusal]
    return [each.offer.what for each in good_buys(Sheet(character), affordable)]


def test_good_buys_follow_the_character_and_the_purse():
    # Brin has Soulsong 4 and throws daggers at Rank 3. The next ranks cost 15 and 12.
    assert suggested(state_of("brin", xp_unspent=15))[:2] == ["Soulsong 5", "Thrown 4"]
    assert suggested(state_of("brin", xp_unspent=14))[0] == "Thrown 4"
    assert suggested(state_of("brin", xp_unspent=2)) == []
    assert not any("Soulsong" in what for what in suggested(state_of("corra", xp_unspent=99)))
