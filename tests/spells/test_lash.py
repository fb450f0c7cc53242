"""A Lash waits for the GM, who makes it a hit, a Condition or a note."""

import pytest

from rules.emberwatch.magic.lash import Lash
from tests.fixtures.spellcasting import FUMBLED, codes, ok


@pytest.mark.parametrize(
    ("shortfall", "text"),
    [
        (2, "Revealing Signature"),
        (3, "Backlash Damage, 6 Arcane"),
        (11, "Reversal or Echo, 22 Arcane and Disoriented (3 rounds)"),
    ],
)
def test_the_suggestion_grows_with_the_shortfall(shortfall, text):
    assert Lash(roll="r", spell="Snare", shortfall=shortfall).suggestion.text == text


def test_only_the_gm_settles_or_takes_back_a_lash(brins_lash, as_brin, gm_for_brin):
    assert [each["shortfall"] for each in as_brin.sheet["lashes"]] == [17]
    assert as_brin.act("resolve_lash", roll=brins_lash.pk).status_code == 403
    assert as_brin.act("undo", entry=2).status_code == 403
    after = ok(gm_for_brin.act("resolve_lash", roll=brins_lash.pk, line="The thorns turn."))["sheet"]
    assert (after["lashes"], [each["key"] for each in after["conditions"]]) == ([], ["disoriented"])
    assert [each["data"]["amount"] for each in as_brin.waiting] == [34]
    assert ok(as_brin.client.get(f"/rolls/{brins_lash.pk}"))["summary"].endswith("The thorns turn.")
    assert codes(gm_for_brin.act("resolve_lash", roll=brins_lash.pk)) == ["answered"]


def test_undoing_a_lashs_outcome_withdraws_its_hit_and_it_waits_again(brins_lash, gm_for_brin, as_corra):
    stray = {"roll": brins_lash.pk, "kind": "collateral-damage", "damage": 5}
    assert gm_for_brin.act("resolve_lash", **stray, targets=["nobody"]).status_code == 404
    entry = ok(gm_for_brin.act("resolve_lash", **stray, targets=[as_corra.id]))["entry"]
    assert (len(as_corra.waiting), gm_for_brin.waiting) == (1, [])
    assert len(ok(gm_for_brin.act("undo", entry=entry))["sheet"]["lashes"]) == 1
    assert as_corra.waiting == []
    assert ok(as_corra.client.get(f"/rolls/{brins_lash.pk}"))["cast"]["lash_outcome"] == ""


def test_a_kind_with_no_figures_is_only_a_note(brins_lash, gm_for_brin):
    done = ok(gm_for_brin.act("resolve_lash", roll=brins_lash.pk, kind="spell-twist", line="It forks."))
    assert done["label"] == "Lash of Bramble Snare: Spell Twist: It forks."
    assert (done["sheet"]["conditions"], gm_for_brin.waiting) == ([], [])


def test_a_solo_player_settles_their_own_and_soaks_it_at_once(as_brin, dice):
    roll = ok(as_brin.cast("bind", faces=FUMBLED))
    dice.queue(1, 1)
    after = ok(as_brin.act("resolve_lash", roll=roll["id"], kind="backlash-damage", damage=9))["sheet"]
    # Arcane Charm stops 2, and two boxes 2 more.
    assert (after["hp"]["current"], after["soak"]["current"]) == (15, 11)


def test_a_hidden_castings_name_stays_out_of_the_ledger(campaign, as_brin):
    ok(as_brin.cast("blast", "zone", name="Secret pit", faces=FUMBLED, hidden=True))
    assert b"Secret pit" not in as_brin.client.get(f"{as_brin.path}/ledger").content
