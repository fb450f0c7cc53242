from tests.fixtures.cast import do, sheet


def test_a_change_made_after_the_gm_looked_stays_new(web, ann, gail, campaign_url, brin, first_session):
    do(ann, brin, type="raise_skill", skill="fortitude")
    do(ann, brin, type="rename", name="Brin the Bold")
    assert "2 changes since your review" in web(gail).get(f"{campaign_url}party/").text
    web(gail).post(f"{campaign_url}characters/{brin.pk}/review/", {"entry": 3})
    assert "1 change since your review" in web(gail).get(f"{campaign_url}party/").text


def test_a_newcomer_is_brought_level_in_one_step(web, gail, campaign_url, brin, corra):
    do(gail, brin, type="award_xp", amount=70)
    assert "70 XP behind" in web(gail).get(f"{campaign_url}party/").text
    assert [web(gail).post(f"{campaign_url}characters/{corra.pk}/catch-up/").status_code for _ in range(2)] == [
        302,
        422,
    ]
    assert sheet(corra).character.level == 4
    assert "XP behind" not in web(gail).get(f"{campaign_url}party/").text
