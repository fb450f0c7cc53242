from tests.fixtures.cast import do


def test_the_page_leads_through_every_pick_of_two_levels(web, ann, brin):
    do(ann, brin, type="award_xp", amount=35)
    do(ann, brin, type="raise_skill", skill="primacy")
    client, url = web(ann), f"/characters/{brin.pk}/grow/"
    assert "8 picks to make" in client.get(f"/characters/{brin.pk}/").text
    talents = ("armored", "aquatic", "air-strike", "arcane-echo", "ambush-strike")
    picks = [
        *[("Raise an Instinct", {"type": "pick_instinct", "instinct": "kinship"})] * 2,
        ("Learn a component", {"type": "pick_component", "component": "effect:blast"}),
        *[("Choose a Talent", {"type": "pick_talent", "talent": key}) for key in talents],
    ]
    page = client.get(url)
    for heading, pick in picks:
        assert heading in page.text
        page = client.post(url, pick, follow=True)
    assert "Good buys" in page.text


def test_a_level_is_announced_once_and_an_undo_is_not(campaign, webhook, discord, gail, brin, transactional_db):
    do(gail, brin, type="award_xp", amount=14)
    do(gail, brin, type="award_xp", amount=21)
    correction = do(gail, brin, type="adjust_xp", earned=-5, reason="Miscounted")
    do(gail, brin, type="undo", entry=correction.receipt.entry)
    assert [embed["title"] for embed in discord.embeds()] == ["Brin Underbough reached level 3"]


def test_the_picker_leads_with_talents_for_the_characters_skills(web, gail, campaign, ben, corra):
    do(gail, corra, type="award_xp", amount=15)
    page = web(ben).get(f"{corra.get_absolute_url()}grow/?pick=talents").text
    assert 'id="talents-take-the-blow"' in page
    assert "Suits your skills" in page


def test_one_with_adrenaline_surge_is_shown_where_rage_comes_from(web, gail, campaign, ann, brin):
    url, hint = brin.get_absolute_url(), "Blood Up brings these tokens"
    do(gail, brin, type="grant_talent", talent="adrenaline-surge", reason="So")
    assert hint in web(ann).get(f"{url}talents/").text
    assert "talents-blood-up" in web(ann).get(f"{url}grow/?pick=talents").text
    do(ann, brin, type="pick_talent", talent="blood-up")
    assert hint not in web(ann).get(f"{url}talents/").text
