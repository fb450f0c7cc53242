"""Enemies' targets, several attacks at once, hits that settle by themselves, and taking any of them back."""

import pytest

from characters.rolls import log_roll
from party import campaign_setup
from play import hits
from rules.emberwatch.combat.hits import Guard, Reaction
from rules.emberwatch.dice.pools import Rolled
from rules.emberwatch.dice.records import Record
from rules.values import Refused
from tests.fixtures.cast import do, sheet
from tests.fixtures.play import cast_by


def waiting(character):
    return list(character.prompts.filter(kind=hits.WAITING))


def sword(ann, brin):
    """17 Physical damage."""
    rolled = Rolled(faces=(6, 4, 4, 3, 2, 2), keep=3)
    return log_roll(ann, Record.of("attack", "Sword", rolled, damage_type="physical"), character=brin)


def test_an_enemy_keeps_its_target_until_they_fall(fight, gail, brin, corra):
    wight = fight.wight.id
    fight("attack", enemy=wight, targets=[corra.pk])
    fight("attack_twice", enemy=wight)
    assert (len(waiting(brin)), len(waiting(corra))) == (0, 3)
    do(gail, corra, type="lose_hp", amount=sheet(corra).hp.current)
    fight("attack_twice", enemy=wight)
    assert (len(waiting(brin)), len(waiting(corra))) == (2, 3)
    fight("aim_enemy", enemy=wight, target=corra.pk)
    fight("attack_twice", enemy=wight)
    assert len(waiting(corra)) == 5


def test_all_attack_with_the_actions_that_they_have_left_and_are_undone_together(fight, campaign, brin, corra):
    first, _ = fight.wight.id, fight.add()
    fight("end_phase")
    fight("attack", enemy=first, attack=1, targets=[brin.pk])
    result = fight("all_attack")
    assert result.message.startswith("3 attacks, waiting for Brin Underbough and Corra")
    assert [each.data["damage_type"] for each in waiting(brin) + waiting(corra)] == ["acid"] * 2 + ["physical"] * 2
    with pytest.raises(Refused, match="Action left"):
        fight("all_attack")
    fight("undo", revision=result.undo)
    assert (len(waiting(brin)), len(waiting(corra)), fight.state.turn(first).actions) == (1, 0, 1)
    assert sum(roll.record.taken_back for roll in campaign.rolls.all()) == 3


def test_an_attack_is_taken_back_after_it_has_killed(fight, dice, ann, brin):
    giant = fight.add({"name": "Giant", "hp": 50, "attacks": [{"name": "Club", "dice": 10, "keep": 10}]})
    fight("attack", enemy=giant, targets=[brin.pk], faces=[5] * 10)
    hits.land(ann, brin.pk, hits.roll_soak(ann, brin.pk, waiting(brin)[0].pk, Guard()).pk, Reaction())
    assert sheet(brin).status == "dead"
    fight("undo_attack", enemy=giant)
    assert (sheet(brin).hp.current, fight.state.turn(giant).actions) == (20, 0)
    with pytest.raises(Refused, match="no attack this round"):
        fight("undo_attack", enemy=giant)


def test_a_hit_settles_by_itself_and_tells_a_player_no_figures(fight, dice, ann, brin):
    dice.queue(1, 1, 1, 1, 1)
    result = fight("send_roll", ann, roll=sword(ann, brin).pk, targets=[fight.wight.id], settle=True)
    assert result.message == "Bog wight is badly hurt."
    assert (fight.wight.creature.hp.current, fight.wight.creature.soak.current) == (20 - (17 - 2 - 5), 1)


def test_the_gm_can_keep_hits_waiting(fight, campaign, gail, ann, brin):
    campaign_setup.set_house_rules(gail, campaign.pk, {"enemy_hits": "gm"})
    fight("send_roll", ann, roll=sword(ann, brin).pk, targets=[fight.wight.id], settle=True)
    assert (fight.wight.creature.hp.current, len(fight.wight.incoming)) == (20, 1)


def test_a_recalled_roll_leaves_what_came_after_it(fight, dice, ann, brin):
    wight, blow, spell = fight.wight.id, sword(ann, brin), cast_by(brin, "bind")
    dice.queue(*[1] * 9)
    for roll in (blow, spell):
        fight("send_roll", ann, roll=roll.pk, targets=[wight], settle=True)
    fight("hurt_enemy", enemy=wight, amount=3)
    fight("recall_roll", ann, roll=blow.pk)
    creature = fight.wight.creature
    assert (creature.hp.current, creature.soak.current, creature.speed.total) == (17, 6, 20)
    fight("recall_roll", ann, roll=spell.pk)
    assert fight.wight.conditions == ()


def test_the_gm_soaks_all_that_waits_for_an_absent_player(fight, web, gail, brin, dice):
    dice.queue(3, 2, 2, 1, 3, 2, 2, 1)
    fight("attack_twice", enemy=fight.wight.id)
    assert "Soak for Brin Underbough" in web(gail).get(fight.campaign.get_absolute_url()).text
    # Two boxes against each 7: 2 and a Dodge of 3 lose 2 HP, and then 4, with no Reaction left, loses 3.
    dice.queue(1, 1, 1, 2, 2, 2)
    told = web(gail).post(f"/characters/{brin.pk}/quick/soak/", follow=True).text
    assert "Soaked 2 hits. Brin Underbough has 15 of 20 HP." in told
