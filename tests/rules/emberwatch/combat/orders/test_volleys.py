import pytest

from rules.emberwatch.actions.wounds import LoseHp
from rules.values import Refused


def test_with_nobody_standing_an_enemy_has_no_target(game):
    for key, sheet in game.state.party.items():
        game.act(key, LoseHp(amount=sheet.hp.current))
    with pytest.raises(Refused, match="target"):
        game.order("attack_twice", enemy=game.wight.id)
