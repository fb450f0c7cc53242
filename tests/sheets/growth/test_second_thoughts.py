import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters import approvals, drafts, plans
from characters.access import seat_at
from emberwatch_site.account.exports import _parts
from ledger import reading
from party import sessions
from rules.emberwatch.magic.casting import NamedSpell
from spells import spellbook
from tests.factories import DraftFactory
from tests.fixtures.cast import do

BOLT = {"name": "Bolt", "effects": ["blast"], "form": "ray", "range": "close", "potency": 2}


def test_the_plan_saves_for_its_first_goal(ben, corra):
    do(ben, corra, type="award_xp", amount=24)
    do(ben, corra, type="raise_skill", skill="might")
    plans.add_goals(ben, corra.pk, ["Might Keep 5", "Ranged 5"])
    outlook = plans.outlook(seat_at(ben, corra.pk))
    assert outlook.next is None
    assert (outlook.saving_for.what, outlook.saving_for.xp_to_earn) == ("Might Keep 5", 5)


def test_looking_back_never_runs_backwards(web, ann, gail, brin, campaign):
    for _ in range(3):
        sessions.record(gail, campaign.pk, sessions.Report(hours=5))
    page = web(ann).get(reverse("sheets:history", args=[brin.pk]), {"since": 3, "at": 2})
    assert "1 → <b>2</b>" in page.text


def test_undoing_a_component_warns_of_the_spell_that_needs_it(web, ann, brin):
    do(ann, brin, type="award_xp", amount=14)
    entry = do(ann, brin, type="buy_component", component="effect:blast").receipt.entry
    spellbook.save(seat_at(ann, brin.pk), NamedSpell(**BOLT))
    url = reverse("sheets:undo", args=[brin.pk, entry])
    assert "can no longer cast Bolt" in web(ann).get(url).text
    assert "Bolt can no longer be cast" in web(ann).post(url, follow=True).text


def test_saving_a_changed_spell_leaves_the_page_that_was_changing_it(web, ann, brin):
    saved = spellbook.save(seat_at(ann, brin.pk), NamedSpell(**BOLT))
    url, headers = reverse("sheets:save_spell", args=[brin.pk]), {"HX-Request": "true", "HX-Target": "drawer-body"}
    reply = web(ann).post(f"{url}?edit={saved.pk}", BOLT | {"replacing": "yes"}, headers=headers)
    assert reply.headers["HX-Redirect"] == reverse("sheets:spells", args=[brin.pk])


def test_a_draft_from_the_data_download_imports_as_a_draft(web, ann, ben):
    draft = DraftFactory(owner=ann, like="brin")
    content = next(content for name, content in _parts(ann) if name.startswith("drafts/"))
    file = SimpleUploadedFile("draft.json", json.dumps(content).encode())
    assert web(ben).post(reverse("sheets:import"), {"file": file}, follow=True).status_code == 200
    assert drafts.build_of(ben.characters.get()) == drafts.build_of(draft)


def test_a_player_asks_for_an_undo_and_the_ledger_says_who_asked(web, ann, gail, brin, gms_line):
    url = reverse("sheets:undo", args=[brin.pk, gms_line])
    assert "Ask the GM to undo it" in web(ann).get(url).text
    assert [web(ann).post(url, {"ask": "yes"}).status_code for _ in range(2)] == [302, 422]
    assert seat_at(ann, brin.pk).state.xp_earned == 10
    approvals.approve(gail, brin.pk, brin.approvals.get().pk)
    assert seat_at(ann, brin.pk).state.xp_earned == 0
    assert "ann, approved by gail (GM)" in web(ann).get(reverse("sheets:ledger", args=[brin.pk])).text


def test_two_sessions_with_one_name_are_filtered_apart(ann, gail, brin, campaign):
    first = sessions.start(gail, campaign.pk)
    do(gail, brin, type="award_xp", amount=1)
    sessions.delete_latest(gail, campaign.pk, first.pk)
    do(gail, brin, type="award_xp", amount=2)
    sessions.start(gail, campaign.pk)
    do(gail, brin, type="award_xp", amount=3)
    ledger = seat_at(ann, brin.pk).ledger
    awards = {
        name: [line.xp for line in reading.matching(ledger, session=name)] for name in reading.outline(ledger).spans
    }
    assert awards == {"Session 1": [1], "Before the first session": [2], "Session 1 (2)": [3]}
