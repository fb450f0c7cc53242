"""Where quick rolls land, and what the frame tells."""

import re

import pytest

from characters.access import seat_at
from play.gifts import Gift, give
from rules.emberwatch.combat.aiming import ally_aimed_at
from rules.emberwatch.magic.casting import NamedSpell
from sheets.quick import party_of
from spells import spellbook
from tests.fixtures.cast import do, sheet
from tests.fixtures.homebrew import brew


def test_an_attack_passes_over_the_hidden_the_summoned_and_the_fallen(web, dice, fight, ben, brin, corra):
    frail = {"name": "Rat", "hp": 1, "soak": 0}
    hidden, _, rat = fight.add(shown="hidden"), fight.add(summoner=brin.pk), fight.add(block=frail)
    aim = {"type": "aim", "character": corra.pk}
    assert web(ben).post(f"{fight.path}/orders/", aim | {"target": hidden}).status_code == 422
    assert web(ben).post(f"{fight.path}/orders/", aim | {"character": brin.pk, "target": rat}).status_code == 403
    fight("aim", ben, character=corra.pk, target=rat)
    for _ in range(2):
        web(ben).post(f"{corra.get_absolute_url()}quick/roll/", {"attack": "sword"})
    assert [len(enemy.struck_by) for enemy in fight.state.enemies] == [1, 0, 0, 1]


def test_healing_goes_to_whoever_is_worst_off_until_the_healer_chooses(web, fight, ann, ben, brin, corra):
    mend = NamedSpell(name="Mend", effects=["heal"], form="ray", range="close", potency=1)
    spell = spellbook.save(seat_at(ann, brin.pk), mend)
    do(ann, brin, type="lose_hp", amount=3)
    do(ben, corra, type="lose_hp", amount=26)

    def healed():
        web(ann).post(f"{brin.get_absolute_url()}quick/cast/{spell.pk}/")
        return [each.prompts.filter(kind="spell").count() for each in (brin, corra)]

    assert healed() == [0, 1]
    fight("aim", ann, character=brin.pk, target=brin.pk)
    assert (healed(), sheet(brin).hp.current > 17) == ([0, 1], True)


def test_a_heal_on_oneself_lands_in_one_tap_and_can_be_taken_back(web, dice, fight, ann, brin):
    spell = spellbook.save(
        seat_at(ann, brin.pk), NamedSpell(name="Mend", effects=["heal"], form="ray", range="close", potency=1)
    )
    do(ann, brin, type="lose_hp", amount=15)
    dice.queue(*[6] * 6, 4)
    web(ann).post(f"{brin.get_absolute_url()}quick/cast/{spell.pk}/")
    assert sheet(brin).hp.current == 9
    web(ann).post(f"/rolls/{brin.rolls.get().pk}/take-back/")
    assert (sheet(brin).hp.current, brin.prompts.filter(kind="spell").count()) == (5, 0)


@pytest.mark.parametrize(("own", "others", "heals_herself"), [(9, 1, False), (10, 1, True), (19, 25, False)])
def test_a_healer_at_half_hp_comes_before_a_hurt_ally(fight, ann, ben, brin, corra, own, others, heals_herself):
    do(ann, brin, type="lose_hp", amount=own)
    do(ben, corra, type="lose_hp", amount=others)
    aimed_at = ally_aimed_at(fight.state, brin.pk, party_of(seat_at(ann, brin.pk)))
    assert aimed_at == (brin.pk if heals_herself else corra.pk)


def test_gifts_awards_and_updates_share_one_line_until_dismissed(web, campaign, gail, ann, ben, brin, corra):
    anns = web(ann)

    def notices(client=anns):
        found = re.findall(r'id="notices".*?</form>', client.get(brin.get_absolute_url()).text, re.DOTALL)
        assert len(found) <= 1
        return "".join(found)

    brew(ann, "Second Wind")
    do(ann, brin, type="pick_talent", talent="second-wind")
    assert not notices()
    do(gail, brin, type="award_xp", amount=3, reason="<b>Wit</b>")
    give(ben, corra.pk, Gift(to=brin.pk, item=1))
    brew(ann, "Second Wind", replacing="second-wind", description="Breathe.")
    for told in ('"badge">3<', "Earned 3 XP: &lt;b&gt;Wit", "from Corra Flint", "An update to <b>Second Wind"):
        assert told in notices()
    assert not notices(web(gail))
    anns.post(f"{brin.get_absolute_url()}notices/dismiss/", {"updates": "seen"})
    assert not notices()
    brew(ann, "Second Wind", replacing="second-wind", description="Breathe twice.")
    assert "An update to" in notices()
