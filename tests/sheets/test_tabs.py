import re

from party import sessions
from tests.fixtures.cast import do


def test_the_weapon_in_hand_comes_before_bare_hands_and_stowed_ones(web, ann, brin):
    page = web(ann).get(brin.get_absolute_url()).text
    assert re.findall(r"<b>(Wand|Unarmed|Wield Dagger)</b>", page) == ["Wand", "Unarmed", *["Wield Dagger"] * 2]


def test_a_purchase_that_waits_is_not_offered_again(web, gail, campaign, ann, brin):
    do(gail, brin, type="award_xp", amount=14)
    sessions.start(gail, campaign.pk)
    url, button = f"{brin.get_absolute_url()}spend/", "Ask for Deception 2 for 4 XP"
    assert button in web(ann).get(url).text
    do(ann, brin, type="raise_skill", skill="deception")
    page = web(ann).get(url).text
    assert button not in page
    assert page.count(">Asked<") == 1


def test_components_come_with_a_warning_for_someone_who_cannot_cast(web, ann, brin, ben, corra):
    warning = "Casting takes a Magic skill"
    assert warning in web(ben).get(f"{corra.get_absolute_url()}spend/?show=magic").text
    assert warning not in web(ann).get(f"{brin.get_absolute_url()}spend/?show=magic").text


def test_only_a_caster_has_a_magic_section(web, ann, ben, brin, corra):
    assert "</svg>Magic</a>" in web(ann).get(brin.get_absolute_url()).text
    assert "</svg>Magic</a>" not in web(ben).get(corra.get_absolute_url()).text
