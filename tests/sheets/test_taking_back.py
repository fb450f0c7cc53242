"""Taking a roll back."""

import pytest

from campaigns.models import Roll
from characters.access import seat_at
from play import hits, sending
from tests.fixtures.cast import do, sheet
from tests.fixtures.rolls import SNARE, WATCHING


def take_back(api, user, roll_id):
    return api(user).post(f"/rolls/{roll_id}/take-back")


def quick(web, character, what, **fields):
    assert web(character.owner).post(f"{character.get_absolute_url()}quick/{what}/", fields).status_code == 302
    return character.rolls.first()


def test_a_slip_stays_in_the_log_struck_through_and_leads_nowhere(api, web, ann, ben, brin, corra, brins_roll):
    assert take_back(api, ben, brins_roll.pk).status_code == 403
    assert take_back(api, ann, brins_roll.pk).json()["taken_back"] is True
    assert 'class="roll struck"' in web(ben).get(f"{corra.get_absolute_url()}rolls/").text
    opposing = api(ben).post(f"/characters/{corra.pk}/rolls", WATCHING | {"against": brins_roll.pk})
    for refused in (opposing, take_back(api, ann, brins_roll.pk)):
        assert refused.json()["problems"][0]["code"] == "taken_back"


def test_an_attack_gives_back_the_enemys_wounds_and_the_action(api, web, dice, fight, ben, corra):
    def actions_used():
        heroes = api(ben).get(fight.path).json()["heroes"]
        return next(hero["reminders"]["actions"]["used"] for hero in heroes if hero["id"] == corra.pk)

    before = fight.wight.wounds
    dice.queue(*[5] * 9, *[1] * 4)
    roll = quick(web, corra, "roll", attack="sword")
    # 15, less four boxes that show 1 and Resistance 2.
    assert (fight.wight.wounds.damage, actions_used()) == (9, 1)
    assert take_back(api, ben, roll.pk).status_code == 200
    assert (fight.wight.wounds, actions_used()) == (before, 0)
    again = api(ben).post(f"{fight.path}/actions", {"type": "send_roll", "roll": roll.pk, "targets": [fight.wight.id]})
    assert again.json()["problems"][0]["code"] == "taken_back"


def test_a_shot_that_is_taken_back_is_loaded_again(api, campaign, gail, ben, corra):
    item = do(gail, corra, type="grant_item", item="crossbow").seat.state.items[-1].id
    do(ben, corra, type="place_item", item=item, place="hand")
    shot = api(ben).post(f"/characters/{corra.pk}/rolls", {"attack": "crossbow"}).json()
    assert not sheet(corra).character.items[-1].loaded
    take_back(api, ben, shot["id"])
    assert sheet(corra).character.items[-1].loaded


def test_a_lash_takes_the_gm(api, web, campaign, gail, ann, brin):
    lash = api(ann).post(f"/characters/{brin.pk}/cast", SNARE | {"faces": [1] * 6}).json()["id"]
    assert "Take back" not in web(ann).get(f"/rolls/{lash}/").text
    assert take_back(api, ann, lash).status_code == 403
    assert sheet(brin).character.lashes
    assert take_back(api, gail, lash).status_code == 200
    assert not (sheet(brin).character.lashes or sheet(brin).character.lasting)


def test_a_burned_asset_takes_the_gm_by_either_way(api, gail, ann, brin, brins_asset):
    line = do(ann, brin, type="acquire", item="sword", instinct="kinship", burn=[brins_asset.id]).receipt.entry
    roll = brin.rolls.get()
    assert take_back(api, ann, roll.pk).status_code == 403
    assert api(ann).post(f"/characters/{brin.pk}/actions", {"type": "undo", "entry": line}).status_code == 403
    assert take_back(api, gail, roll.pk).status_code == 200
    assert sheet(brin).character.assets == (brins_asset,)


def test_a_call_is_asked_again(api, ann, brin, roll_call):
    url, answer = f"/characters/{brin.pk}/rolls", WATCHING | {"call": roll_call.pk}
    take_back(api, ann, api(ann).post(url, answer).json()["id"])
    assert [prompt.data["call"] for prompt in brin.prompts.all()] == [roll_call.pk]
    assert api(ann).post(url, answer).status_code == 201


@pytest.mark.parametrize("accepted", [False, True])
def test_a_spell_on_another_sheet_takes_the_gm_once_it_has_landed(api, campaign, gail, ann, ben, brin, corra, accepted):
    roll = api(ann).post(f"/characters/{brin.pk}/cast", SNARE | {"faces": [6] * 6}).json()["id"]
    sending.send_roll(ann, roll, sending.Sending(targets=(corra.pk,)))
    if accepted:
        sending.answer_spell(ben, corra.pk, corra.prompts.get().pk, sending.Answer())
        assert take_back(api, ann, roll).status_code == 403
    assert take_back(api, gail if accepted else ann, roll).status_code == 200
    assert not (sheet(corra).character.conditions or corra.prompts.exists())


def test_soak_dice_stand_or_fall_with_their_hit(api, dice, ann, brin, waiting_hit):
    dice.queue(*[1] * 6)
    roll, _ = hits.soak_as_suggested(ann, brin.pk, waiting_hit.pk)
    assert take_back(api, ann, roll.pk).json()["problems"][0]["code"] == "hit_unfinished"
    line = api(ann).post(f"/characters/{brin.pk}/soak/{hits.rolled_hit(seat_at(ann, brin.pk)).pk}/apply", {}).json()
    do(ann, brin, type="undo", entry=line["entry"])
    assert Roll.objects.get(pk=roll.pk).record.taken_back


def test_initiative_offers_no_take_back_once_the_fight_has_begun(web, battlefield, ann, brin):
    battlefield.add()
    battlefield("call_initiative", preset="ambushed")
    battlefield("roll_initiative", character=brin.pk)
    battlefield("begin")
    page = web(ann).get(brin.rolls.get().get_absolute_url()).text
    assert "Initiative" in page
    assert "Take back" not in page
