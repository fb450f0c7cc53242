from rules.emberwatch.sheet import Sheet
from tests.fixtures.cast import decided, played, state_of


def test_a_rest_heals_twelve_or_repairs_and_only_once():
    state = played(state_of("corra"), type="take_damage", amount=22, boxes=2, soak_roll=2)
    healed, repaired = (Sheet(played(state, type="rest", recovery=kind)) for kind in ("heal", "repair"))
    assert (healed.hp.current, healed.soak.current) == (25 - 20 + 12, 32)
    assert (repaired.hp.current, repaired.soak.current) == (5, 34)
    assert decided(state, type="rest", recovery="heal", also=["repair"]).code == "too_many_recoveries"


def test_a_second_recovery_action():
    modifier = {"stat": "recovery_actions", "amount": 1}
    state = played(state_of("corra"), type="grant_modifier", reason="Hardy", modifier=modifier)
    hurt = played(state, type="take_damage", amount=12, boxes=2, soak_roll=2)
    assert played(hurt, type="rest", recovery="heal", also=["repair"]).wounds == state.wounds
