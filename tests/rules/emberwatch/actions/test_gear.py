from rules.emberwatch.sheet import Sheet
from tests.fixtures.cast import decided, played, solo_table, state_of

RING = {
    "key": "ring",
    "name": "Ash ring",
    "kind": "magic",
    "uses": 2,
    "hidden": [
        {"text": "Turns flame", "modifiers": [{"stat": "resistance", "target": "void", "amount": 3}]},
        {"text": "Whispers"},
    ],
}
EMPTY_HANDED = state_of("brin", items=())


def granted(*keys, state=EMPTY_HANDED):
    """Their ids count from 1."""
    for key in keys:
        state = played(state, type="grant_item", item=key)
    return state


def wielding(state, *numbers):
    for number in numbers:
        state = played(state, type="place_item", item=number, place="hand")
    return state


def in_hand(state):
    return [carried.item.key for carried in state.items if carried.place == "hand"]


def test_two_hands_are_all_there_are():
    state = granted("sword", "heater", "axe", "dagger", "buckler")
    assert in_hand(wielding(state, 1, 2, 3)) == ["axe"]
    assert in_hand(wielding(state, 3, 2)) == ["heater"]
    assert in_hand(wielding(state, 1, 2, 4)) == ["heater", "dagger"]
    assert in_hand(wielding(state, 1, 4)) == ["sword", "dagger"]
    assert in_hand(wielding(state, 2, 5)) == ["buckler"]
    change = decided(wielding(state, 1, 2), type="place_item", item=3, place="hand")
    assert change.label == "Took Axe in hand, and stowed Sword and Heater"


def test_one_armor_is_worn_and_none_is_wielded():
    state = granted("steel-plate", "thornmail")
    for number in (1, 2):
        state = played(state, type="place_item", item=number, place="worn")
    assert Sheet(state).soak.maximum.total == 3 + 24
    assert decided(state, type="place_item", item=1, place="hand").code == "bad_place"


def test_re_equipping_never_refills_a_shield():
    state = played(wielding(granted("heater"), 1), type="take_damage", amount=1, boxes=5)
    stowed = played(state, type="place_item", item=1, place="stowed")
    assert (Sheet(stowed).soak.current, Sheet(wielding(stowed, 1)).soak.current) == (3, 3 + 12 - 5)


def test_a_kit_has_three_uses_until_restocked():
    state = played(granted("healers-kit"), type="use_item", item=1, uses=3)
    assert decided(state, type="use_item", item=1).message == "Healer's Kit has 0 uses left. Restock it first."
    assert played(state, type="restock_item", item=1) == granted("healers-kit")


def test_a_fired_crossbow_is_loaded_again_when_the_fight_ends():
    fired = played(granted("crossbow"), type="reload", item=1, loaded=False)
    assert [state.items[0].loaded for state in (fired, played(fired, type="end_fight"))] == [False, True]


def test_renaming_leaves_the_note():
    state = played(granted("dagger"), type="edit_item", item=1, note="Was Mother’s")
    (dagger,) = played(state, type="edit_item", item=1, name="Thorn").items
    assert (dagger.name, dagger.note) == ("Thorn", "Was Mother’s")


def test_a_focus_has_a_rating_of_its_own():
    state = played(wielding(granted("wand"), 1), type="edit_item", item=1, magic_rating=4)
    assert Sheet(state).magic_rating(Sheet(state).focus) == 4


def test_identify_finds_one_property_a_rest_and_only_then_does_it_count():
    state = played(played(EMPTY_HANDED, type="add_custom_item", custom=RING), type="place_item", item=1, place="worn")
    assert "void" not in Sheet(state).resistances
    state = played(state, type="rest", recovery="identify")
    assert (state.items[0].identified, Sheet(state).resistances["void"].total) == (1, 3)


def test_a_player_neither_writes_nor_wipes_hidden_properties():
    player = solo_table(as_gm=False, in_campaign=True)
    assert decided(EMPTY_HANDED, player, type="add_custom_item", custom=RING).code == "gm_only"
    state = played(EMPTY_HANDED, type="add_custom_item", custom=RING)
    (ring,) = played(state, player, type="rework_item", item=1, custom=RING | {"hidden": [], "uses": 5}).items
    assert (ring.item.uses, len(ring.item.hidden)) == (5, 2)
