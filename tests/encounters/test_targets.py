"""How many a roll can reach, and the choices that hold for all of them."""

import pytest

from tests.fixtures.spellcasting import codes, ok


@pytest.fixture
def wights(fight):
    fight.add(count=4)
    return [enemy.id for enemy in fight.state.enemies]


@pytest.mark.parametrize(
    ("form", "more", "most"),
    [("ray", {}, 1), ("shell", {}, 1), ("cascade", {}, 3), ("tether", {}, 1), ("tether", {"targets": 2}, 2)],
)
def test_a_spell_reaches_as_many_as_its_form_allows(wights, as_brin, gm_for_brin, form, more, most):
    roll = ok(as_brin.cast("blast", form, **more))
    assert codes(as_brin.strike(roll, *wights, anyway=True)) == ["too_many_targets"]
    ok(as_brin.strike(roll, *wights[:most]))
    assert codes(as_brin.strike(roll, wights[most])) == ["too_many_targets"]
    ok(gm_for_brin.strike(roll, wights[most], anyway=True))


def test_an_area_reaches_all_and_a_self_spell_only_its_caster(wights, as_brin, corra):
    ok(as_brin.strike(ok(as_brin.cast("blast", "burst")), *wights))
    roll = ok(as_brin.cast("heal", "self", range="self"))
    assert codes(as_brin.strike(roll, wights[0])) == codes(as_brin.send(roll, corra.pk)) == ["caster_only"]
    ok(as_brin.send(roll, as_brin.id))


def test_a_sword_hits_one_among_enemies_and_allies_together(wights, as_corra, brin):
    first, second = (ok(as_corra.roll(attack="sword")) for _ in range(2))
    assert codes(as_corra.strike(first, *wights)) == ["too_many_targets"]
    ok(as_corra.strike(first, wights[0]))
    ok(as_corra.send(second, brin.pk))
    assert codes(as_corra.send(first, brin.pk)) == codes(as_corra.strike(second, wights[1])) == ["too_many_targets"]


def test_a_dismissed_hit_frees_its_roll_for_the_right_target(fight, wights, as_corra, brin):
    roll = ok(as_corra.roll(attack="sword"))
    ok(as_corra.strike(roll, wights[0]))
    fight("dismiss", enemy=wights[0], incoming=fight.wight.incoming[0].id)
    ok(as_corra.send(roll, brin.pk))


def test_the_first_send_fixes_a_vigor_and_weakens_a_foe(fight, as_brin, corra):
    roll = ok(as_brin.cast("vigor", "burst"))
    ok(as_brin.strike(roll, fight.wight.id))
    assert [each.key for each in fight.wight.incoming[0].working.conditions] == ["weakened"]
    assert codes(as_brin.send(roll, corra.pk, vigor="fortified")) == ["choice_made"]
    ok(as_brin.send(roll, corra.pk))
    assert corra.prompts.get(kind="spell").data["text"].startswith("Weakened")


def test_a_choice_made_at_casting_holds(fight, as_brin):
    roll = ok(as_brin.cast("vigor", vigor="fortified", vigor_aspect="might"))
    assert codes(as_brin.strike(roll, fight.wight.id, vigor="weakened")) == ["choice_made"]
    assert codes(as_brin.cast("vigor", vigor="fortified", vigor_aspect="sneak")) == ["bad_aspect"]


def test_vigor_cures_an_ailment_whose_total_it_beats(campaign, as_brin, as_corra):
    ok(as_corra.act("add_condition", condition="exhausted", to_beat=35))
    ok(as_corra.act("add_condition", condition="infected", to_beat=36))
    ok(as_brin.send(ok(as_brin.cast("vigor", vigor="cure")), as_corra.id))
    assert [each["key"] for each in ok(as_corra.answer())["sheet"]["conditions"]] == ["infected"]


def test_a_blast_has_a_subtype_and_a_saved_one_remembers_the_casters_pick(campaign, as_brin):
    assert ok(as_brin.cast("blast"))["damage_type"] == "acid"
    assert ok(as_brin.cast("blast", damage_type="nature"))["damage_type"] == "acid"
    spell = {"name": "Thorn", "effects": ["blast"], "form": "ray", "range": "close", "potency": 1}
    path = f"{as_brin.path}/spells/{ok(as_brin.client.post(f'{as_brin.path}/spells', spell))['id']}/cast"
    picks = ({}, {"damage_type": "poison"}, {})
    assert [ok(as_brin.client.post(path, each))["damage_type"] for each in picks] == ["acid", "poison", "poison"]
