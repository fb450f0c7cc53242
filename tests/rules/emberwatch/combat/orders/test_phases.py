from rules.emberwatch.actions.wounds import LoseHp
from tests.fixtures.encounters import WIGHT
from tests.fixtures.fight_rules import Game


def test_one_who_bleeds_to_death_is_out_of_the_fight_from_the_next_order():
    game = Game().begin(WIGHT)
    game.act("brin", LoseHp(amount=39))
    assert game.order("next_round").state.party["brin"].status == "dead"
    assert [hero.id for hero in game.order("next_round").state.encounter.heroes] == ["corra"]
