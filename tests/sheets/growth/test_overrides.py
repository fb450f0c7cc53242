from tests.fixtures.cast import do, sheet
from tests.fixtures.growth import OVERRIDES, post_action


def test_overrides_take_the_gm_and_a_reason_and_undo_cleanly(api, campaign, ann, gail, brin):
    player, gm, before = api(ann), api(gail), sheet(brin).character
    for action, _ in OVERRIDES:
        assert post_action(player, brin, **action, reason="Please").status_code == 403
        assert post_action(gm, brin, **action, reason=" ").status_code == 422
        do(gail, brin, type="undo", entry=post_action(gm, brin, **action, reason="So").json()["entry"])
        assert sheet(brin).character == before


def test_a_modifier_is_given_and_ended_from_the_page(web, ann, brin):
    client, url = web(ann), f"/characters/{brin.pk}/grow/"
    client.post(f"{url}modifier/", {"what": "resistance:fire", "amount": 4, "reason": "Scarred"})
    assert sheet(brin).resistances["fire"].parts == (("Scarred", 4),)
    assert "End +4 Fire Resistance" in client.get(f"{url}?show=gm").text
    grant = {"reason": "Scarred", "modifier.stat": "resistance", "modifier.target": "fire", "modifier.amount": 4}
    client.post(url, {"type": "end_modifier", "reason": "Healed"} | {f"grant.{k}": v for k, v in grant.items()})
    assert sheet(brin).character.grants == ()


def test_every_tab_opens_at_the_highest_settings(web, ann, brin):
    for skill in ("sneak", "soulsong", "brawling", "might"):
        do(ann, brin, type="set_rank", skill=skill, rank=10, reason="So")
    do(ann, brin, type="set_keep", target="sneak", keep=10, reason="So")
    do(ann, brin, type="set_keep", target="effect:heal", keep=1, reason="So")
    do(ann, brin, type="set_instinct", instinct="curiosity", value=10, reason="So")
    web(ann).post(f"/characters/{brin.pk}/grow/goals/", {"words": "Heal Keep 4"})
    client = web(ann)
    for tab in (
        "",
        "spend/",
        "spend/?show=magic",
        "grow/",
        "grow/?show=instincts",
        "grow/?show=plan",
        "ledger/history/",
    ):
        assert client.get(f"/characters/{brin.pk}/{tab}").status_code == 200
