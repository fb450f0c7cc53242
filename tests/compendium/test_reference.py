"""The rule cards, and the one search."""

import pytest
from bs4 import BeautifulSoup

from compendium.reference import ARTICLES, SECTIONS
from tests.factories import ShareFactory
from tests.fixtures.homebrew import brew


def found(page):
    return [name.text for name in BeautifulSoup(page.text, "html.parser").select(".entry-name b")]


@pytest.mark.parametrize(
    "words, first",
    [
        ("dodge", "Dodge"),
        ("defend", "Defend"),
        ("sprint", "Moving and Sprint"),
        ("initiative", "Initiative"),
        ("Lash", "Spell Lash"),
        ("stabilize", "HP and dying"),
        ("slowed", "Slowed"),
        ("sneak", "Sneak"),
        ("dagger", "Dagger"),
        ("armored", "Armored"),
    ],
)
def test_what_is_searched_for_comes_first(web, words, first):
    assert found(web(None).get("/rules/", {"q": words}))[0] == first


def test_the_search_has_the_campaigns_homebrew_for_its_members_only(web, campaign, gail, ann, brin, sam):
    brew(gail, "Reed Walker")
    ShareFactory(campaign=campaign, owner=gail)
    asked = {"q": "reed walker", "campaign": campaign.pk}
    assert found(web(ann).get("/rules/", asked)) == ["Reed Walker"]
    assert web(sam).get("/rules/", asked).status_code == 404


def test_every_article_has_its_own_key_and_refers_only_to_others():
    assert len(ARTICLES) == sum(len(section.articles) for section in SECTIONS.values())
    assert {key for article in ARTICLES.values() for key in article.see} <= ARTICLES.keys()


def test_the_api_has_the_cards(api):
    assert api(None).get("/compendium/rules", {"q": "dodge"}).json()[0]["key"] == "dodge"
