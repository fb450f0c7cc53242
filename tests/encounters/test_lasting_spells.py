"""Spells that outlast their casting: counting down, striking again, ending, and being Dispelled."""

import re

from tests.fixtures.encounters import WIGHT
from tests.fixtures.spellcasting import codes, ok


def rounds_left(player):
    return [each["rounds"] for each in player.sheet["lasting"]]


def test_a_zone_strikes_once_a_round_for_its_potency(fight, as_brin, corra):
    zone = ok(as_brin.cast("blast", "zone"))
    for left in (2, 1):
        assert rounds_left(as_brin) == [left]
        ok(as_brin.strike(zone, fight.wight.id))
        ok(as_brin.send(zone, corra.pk))
        assert codes(as_brin.strike(zone, fight.wight.id)) == codes(as_brin.send(zone, corra.pk)) == ["already_sent"]
        ok(as_brin.act("end_turn"))
        fight("next_round")
    assert (len(fight.wight.incoming), rounds_left(as_brin)) == (2, [])
    assert codes(as_brin.strike(zone, fight.wight.id)) == ["spell_ended"]


def test_a_tether_keeps_to_the_target_that_was_paid_for(fight, as_brin, corra):
    tether = ok(as_brin.cast("heal", "tether"))
    ok(as_brin.send(tether, corra.pk))
    fight("next_round")
    assert codes(as_brin.send(tether, as_brin.id)) == ["too_many_targets"]
    ok(as_brin.send(tether, corra.pk))


def test_with_no_tracker_end_turn_counts_the_rounds(as_brin):
    ok(as_brin.act("lose_hp", amount=15))
    aura = ok(as_brin.cast("heal", "aura", healing_faces=[1, 2]))
    for _ in range(2):
        ok(as_brin.send(aura, as_brin.id))
        ok(as_brin.act("end_turn"))
    assert (as_brin.sheet["hp"]["current"], rounds_left(as_brin)) == (11, [])


def test_each_spell_lasts_as_its_effect_says(as_brin):
    for effect, form in (
        ("weave", "ray"),
        ("obscure", "ray"),
        ("conjure", "ray"),
        ("blast", "sigil"),
        ("sense", "ray"),
    ):
        ok(as_brin.cast(effect, form))
    counts = [len(as_brin.sheet["lasting"])]
    for kind, fields in (("end_fight", {}), ("end_scene", {}), ("rest", {"recovery": "heal"})):
        counts.append(len(ok(as_brin.act(kind, **fields))["sheet"]["lasting"]))
    assert counts == [4, 3, 2, 1]


def test_a_sigil_waits_for_its_trigger_and_is_then_spent(fight, as_brin):
    sigil = ok(as_brin.cast("blast", "sigil", trigger="The door opens"))
    fight("next_round")
    assert [each["trigger"] for each in as_brin.sheet["lasting"]] == ["The door opens"]
    ok(as_brin.strike(sigil, fight.wight.id))
    assert as_brin.sheet["lasting"] == []


def test_dispel_must_match_a_spells_potency(campaign, as_brin):
    zone = ok(as_brin.cast("blast", "zone", potency=3))
    assert codes(as_brin.send(ok(as_brin.cast("dispel")), spells=[zone["id"]])) == ["too_potent"]
    assert codes(as_brin.send(ok(as_brin.cast("heal")), spells=[zone["id"]])) == ["no_dispel"]
    ok(as_brin.send(ok(as_brin.cast("dispel", potency=3)), spells=[zone["id"]]))
    assert as_brin.sheet["lasting"] == []


def test_dispel_lifts_only_conditions_of_magic_that_is_no_more_potent(campaign, as_brin, as_corra):
    ok(as_corra.act("add_condition", condition="blinded"))
    for effect, potency in (("bind", 2), ("expose", 3), ("dispel", 2)):
        ok(as_brin.send(ok(as_brin.cast(effect, potency=potency)), as_corra.id))
        ok(as_corra.answer())
    assert [each["key"] for each in as_corra.sheet["conditions"]] == ["blinded", "vulnerable"]


def test_a_player_brings_in_one_summon_which_leaves_with_its_spell(fight, as_brin, as_corra):
    roll = ok(as_brin.cast("summon", potency=3))["id"]
    summon = {"character": as_brin.id, "roll": roll}
    assert rounds_left(as_brin) == [36]
    assert as_corra.order("summon", **summon).status_code == 403
    assert as_brin.order("summon", **summon, block=WIGHT).status_code == 403
    ally = ok(as_brin.order("summon", **summon, name="Moss"))["encounter"]["enemies"][-1]
    assert (ally["name"], ally["summoner"], ally["may_act"]) == ("Moss", as_brin.id, True)
    assert codes(as_brin.order("summon", **summon)) == ["already_summoned"]
    ok(as_brin.act("end_spell", roll=roll))
    assert [each["name"] for each in as_brin.board["enemies"]] == ["Bog wight"]


def test_a_dispel_sends_a_summon_away(fight, as_brin):
    roll = ok(as_brin.cast("summon"))["id"]
    ally = ok(as_brin.order("summon", character=as_brin.id, roll=roll))["encounter"]["enemies"][-1]["id"]
    ok(as_brin.strike(ok(as_brin.cast("dispel")), ally, settle=True))
    assert (len(fight.state.enemies), as_brin.sheet["lasting"]) == (1, [])


def test_obscure_offers_the_searchers_roll(fight, web, ben, gail, as_brin):
    roll = ok(as_brin.cast("obscure", faces=[4, 4, 4, 1, 1, 1]))
    assert "Search for it with Corra" in web(ben).get(f"/rolls/{roll['id']}/").text
    assert "Bog wight searches" in web(gail).get(f"/rolls/{roll['id']}/").text
    assert "Won against 12" in fight("roll_pool", enemy=fight.wight.id, to_beat=12, faces=(4, 4, 4, 1)).message


def test_an_unnamed_spell_is_listed_by_what_stays_of_it(as_brin):
    for form, name in (("zone", ""), ("sigil", ""), ("zone", "Briar pit")):
        ok(as_brin.cast("blast", form, name=name))
    assert [each["name"] for each in as_brin.sheet["lasting"]] == ["Blast Zone", "Blast Sigil", "Briar pit"]


def test_a_blast_with_no_type_deals_the_one_last_picked(as_brin, web, ann):
    types = [ok(as_brin.cast("blast", **picked))["damage_type"] for picked in ({}, {"damage_type": "poison"}, {})]
    assert types == ["acid", "poison", "poison"]
    drawer = web(ann).get(f"/characters/{as_brin.id}/spells/cast/?effects=blast&form=ray&range=close").text
    assert re.search(r'value="poison"[^>]* checked', drawer)


def test_a_zone_is_offered_again_to_those_it_struck(fight, as_brin, web, ann):
    second = fight.add()
    roll = ok(as_brin.cast("blast", "zone", damage_faces=[1, 1]))
    ok(as_brin.strike(roll, second, settle=True))
    fight("next_round")
    page = web(ann).get(f"/rolls/{roll['id']}/").text
    assert re.findall(r'name="targets" value="([^"]+)"[^>]* checked', page) == [second]
