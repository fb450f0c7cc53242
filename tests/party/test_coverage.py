from tests.fixtures.cast import sample


def test_who_is_best_and_what_nobody_covers(api, gail, campaign_url, brin, corra):
    cover = api(gail).get(f"{campaign_url}coverage").json()
    standings = {skill["skill"]: skill["standings"] for skill in cover["skills"]}
    assert [(one["names"], one["rank"]) for one in standings["fortitude"]] == [([corra.name], 4), ([brin.name], 3)]
    assert [] in standings.values()
    known = {one["component"] for one in cover["components"] if one["known_by"]}
    assert known == {key for name in ("brin", "corra") for key in sample(name).get("components", ())}
