import json

import pytest
from django.core.management import CommandError, call_command

from characters.writing import act_together
from rules.emberwatch.actions.awards import AwardXp
from rules.emberwatch.actions.purchases import RaiseSkill
from rules.values import Refused
from tests.fixtures.cast import do, sheet


def post(client, character, headers=None, **action):
    return client.post(f"/characters/{character.pk}/actions", action, headers=headers)


def test_raising_fortitude_raises_hp_and_soak(api, ann, brin):
    post(api(ann), brin, type="award_xp", amount=7)
    reply = post(api(ann), brin, type="raise_skill", skill="fortitude").json()
    assert reply["entry"] == 3
    assert reply["sheet"]["xp"] == {"earned": 7, "unspent": 0}
    assert reply["sheet"]["hp"] == {"current": 25, "max": 25}
    assert reply["sheet"]["soak"] == {"current": 14, "max": 14}


def test_a_refusal_changes_nothing(api, ann, brin):
    reply = post(api(ann), brin, type="raise_skill", skill="fortitude")
    assert reply.status_code == 422
    assert reply.json()["problems"][0]["message"] == "Fortitude 4 costs 8 XP and you have 1: 7 more are needed."
    assert brin.ledger.entries.count() == 1


def test_a_repeated_key_answers_with_the_first_entry(api, ann, brin):
    replies = [post(api(ann), brin, {"Idempotency-Key": "k"}, type="award_xp", amount=n).json() for n in (5, 9)]
    assert [reply["entry"] for reply in replies] == [2, 2]
    assert replies[1]["sheet"]["xp"]["earned"] == 5


def test_in_a_campaign_only_the_gm_awards(api, campaign, ann, ben, gail, brin):
    statuses = [post(api(user), brin, type="award_xp", amount=5).status_code for user in (ann, ben, gail)]
    assert statuses == [403, 404, 200]


def test_a_purchase_that_needs_approval_holds_its_xp(api, campaign, ben, corra):
    campaign.house_rules = {"spending": "approval"}
    campaign.save()
    assert post(api(ben), corra, type="raise_skill", skill="craft").status_code == 202
    second = post(api(ben), corra, type="raise_skill", skill="arcana")
    assert "you have 2 besides the 4 held" in second.json()["problems"][0]["message"]
    assert sheet(corra).character.xp_unspent == 6


def test_acting_together_happens_to_all_or_none(campaign, gail, brin, corra):
    with pytest.raises(Refused):
        act_together(gail, campaign.pk, [(corra.pk, AwardXp(amount=5)), (brin.pk, RaiseSkill(skill="sneak"))])
    assert sheet(corra).character.xp_earned == 0


def test_verify_finds_a_state_that_its_ledger_does_not_give(ann, brin, capsys):
    do(ann, brin, type="award_xp", amount=30)
    do(ann, brin, type="buy_component", component="effect:blast")
    do(ann, brin, type="shift_instinct", up="aggression", down="kinship")
    do(ann, brin, type="undo", entry=2, cascade=True)
    call_command("verify")
    brin.ledger.refresh_from_db()
    stored = json.loads(brin.ledger.state)
    stored["ranks"]["sneak"] = 6
    brin.ledger.state = json.dumps(stored)
    brin.ledger.save()
    with pytest.raises(CommandError):
        call_command("verify")
    assert "do not give the stored ranks" in capsys.readouterr().err
