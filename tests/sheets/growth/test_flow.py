from tests.fixtures.cast import do


def test_what_cannot_be_bought_is_folded_away_until_asked_for(web, ann, brin):
    do(ann, brin, type="award_xp", amount=4)
    url = f"{brin.get_absolute_url()}spend/"
    page, everything = web(ann).get(url).text, web(ann).get(f"{url}?all=1").text
    assert "Buy Deception 2 for 4 XP" in page
    for reason in ("Sneak Keep 5 needs Rank 5", "Sneak 5 costs 10 XP"):
        assert reason not in page
        assert reason in everything


def test_the_picker_hides_what_is_held_and_at_first_what_cannot_be_taken(web, ann, brin):
    do(ann, brin, type="award_xp", amount=15)
    do(ann, brin, type="pick_talent", talent="market-wise")
    url = f"{brin.get_absolute_url()}grow/?pick=talents"
    assert 'id="talents-good-credit"' in web(ann).get(url).text
    assert 'id="talents-market-wise"' not in web(ann).get(f"{url}&q=market").text
    assert 'id="talents-finishing-blow"' not in web(ann).get(f"{url}&tag=Attack").text
    assert "Finishing Blow needs Find the Gap first" in web(ann).get(f"{url}&q=finishing").text


def test_the_plan_leads_both_picking_and_spending(web, ann, brin):
    do(ann, brin, type="award_xp", amount=14)
    client, url = web(ann), brin.get_absolute_url()
    client.post(f"{url}grow/goals/", {"words": ["Sneak 5", "Tripwire"]})
    assert ">Take String and Spit<" in client.get(f"{url}grow/").text
    page = client.get(f"{url}spend/").text
    assert page.index(">Buy Sneak 5 for 10 XP<") < page.index("Good buys")


def test_a_shift_is_offered_after_an_award_and_not_once_spending_has_begun(web, api, campaign, gail, ann, brin):
    do(ann, brin, type="pick_talent", talent="armored")
    api(gail).post(f"/campaigns/{campaign.pk}/sessions", {"hours": 3})
    url, question = f"{brin.get_absolute_url()}grow/", "Did an Instinct shift?"
    assert question in web(ann).get(url).text
    assert question not in web(gail).get(url).text
    do(ann, brin, type="raise_skill", skill="deception")
    assert question not in web(ann).get(url).text
    assert question in web(ann).get(f"{url}?show=shift").text


def test_changes_count_from_the_latest_run_of_awards_and_leave_out_wounds(web, ann, brin):
    do(ann, brin, type="award_xp", amount=4)
    do(ann, brin, type="raise_skill", skill="deception")
    do(ann, brin, type="award_xp", amount=3)
    do(ann, brin, type="lose_hp", amount=2)
    do(ann, brin, type="award_xp", amount=5)
    do(ann, brin, type="raise_skill", skill="craft")
    do(ann, brin, type="undo", entry=do(ann, brin, type="award_xp", amount=1).receipt.entry)
    page = web(ann).get(f"{brin.get_absolute_url()}grow/?show=changes").text
    assert "4 → <b>12</b>" in page
    assert "Craft Rank" in page
    assert "Deception Rank" not in page
    assert "Damage taken" not in page


def test_a_purchase_is_answered_with_the_frame_only_if_it_changes_that(web, ann, brin):
    do(ann, brin, type="award_xp", amount=14)
    url, headers = f"{brin.get_absolute_url()}spend/", {"HX-Request": "true", "HX-Target": "main"}
    small = web(ann).post(url, {"type": "raise_skill", "skill": "deception"}, headers=headers).text
    assert '"XP to spend">11<' in small
    assert "Bought Deception 2" in small
    assert 'id="sheet-bar"' not in small
    assert '"HP">25<' in web(ann).post(url, {"type": "raise_skill", "skill": "fortitude"}, headers=headers).text
    magic = web(ann).post(url, {"type": "raise_skill", "skill": "primacy"}, headers=headers).text
    assert '2<span class="visually-hidden"> to pick' in magic
