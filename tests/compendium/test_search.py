import pytest

from compendium import library, sharing
from compendium.books import book_for
from compendium.kinds import TALENT
from compendium.prerequisites import MAX_DEPTH, Tree
from compendium.search import search
from rules.emberwatch.talents.talent import TakenTalent, Talent
from tests.fixtures.cast import do
from tests.fixtures.homebrew import brew


def names(user, held=None, species="", **params):
    results = search(book_for(user.pk, None).talents, params, held=held, species=species)
    return [hit.entry.name for hit in results.hits]


def test_words_match_in_any_order_case_or_accent_and_names_come_first(ann):
    brew(ann, "Café Gossip", description="Hear a ЯРОСЛАВ rumour, 100% true.")
    brew(ann, "A Regular", description="Known in every cafe.")
    assert names(ann, q="CAFE") == ["Café Gossip", "A Regular"]
    assert names(ann, q="rumour ярослав") == names(ann, q="%") == ["Café Gossip"]


def test_filters_narrow_together(ann, iron_hide):
    assert names(ann, source="book", type="reaction") == ["Adrenaline Surge"]
    assert names(ann, tag="wealth", type="reaction") == ["A Coin in the Palm"]
    assert names(ann, source="mine") == names(ann, source="homebrew", page="99") == ["Iron Hide"]


def test_a_picker_knows_what_suits_the_species_and_what_can_be_taken(ann):
    assert names(ann, species="Old Tortoises")[:2] == ["Hard Shell", "Shut Tight"]
    always = {"A Coin in the Palm", "Quartermaster", "Walk Away Slowly"}
    assert set(names(ann, held=[], tag="Wealth", ready="1")) == {*always, "Market Wise"}
    held = [TakenTalent(talent=TALENT.starter["market-wise"])]
    assert set(names(ann, held=held, tag="Wealth", ready="1")) == {*always, "Back-Door Trade", "Good Credit"}


def test_the_tree_hangs_each_talent_under_what_it_needs(ann):
    brew(ann, "Duelist", requires=["find-the-gap", "armored"])
    tree = Tree(library.cards_for(ann, TALENT))
    [gap] = tree.grown_from(tree.cards["weapon-drill"]).branches
    assert [(each.card.name, each.also_needs) for each in gap.branches] == [
        ("Duelist", ["Armored"]),
        ("Finishing Blow", []),
    ]
    assert gap.card not in tree.roots


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("?q=lingers", "Line"),
        ("talents/?q=quills", "Unofficial"),
        ("talents/true-flight/", "Gliding Wings"),
        ("gear/?type=focus", "Wand"),
        ("gear/dagger/", "5D, Keep 2"),
        ("skills/?type=Magic", "Veilcraft"),
        ("conditions/?q=halve", "Exhausted"),
        ("components/?q=line", "40 ft: Cost 4"),
        ("prerequisites/", "Finishing Blow"),
        ("rulings/", "Last Breath"),
    ],
)
def test_the_compendium_is_open_without_signing_in(client, path, expected):
    assert expected in client.get(f"/compendium/{path}").text


def test_names_stay_text(web, ann):
    talent = brew(ann, "<b>x</b>", description="<script>", tags=["<i>"])
    for path in ("?q=<b>x", "library/", f"talents/{talent.key}/", f"library/talents/{talent.key}/edit/"):
        page = web(ann).get(f"/compendium/{path}").text
        assert "&lt;b&gt;x" in page
        assert not any(markup in page for markup in ("<b>x", "<script>", "#<i>"))


def test_pages_take_few_queries_with_2000_talents(web, gail, ann, brin, campaign, django_assert_max_num_queries):
    chain = [Talent(key=f"t{n}", name=f"T{n}", requires=[f"t{n - 1}"] if n else []) for n in range(2000)]
    library.store(gail, TALENT, chain)
    sharing.share(campaign, gail)
    do(gail, brin, type="award_xp", amount=400)
    for n in range(15):
        do(ann, brin, type="pick_talent", talent=f"t{n}")
    client = web(gail)
    paths = ["", "talents/?q=t1&page=9", "talents/t5/", "library/", "library/talents/t5/edit/", "prerequisites/"]
    for path in (
        *(f"/compendium/{path}" for path in paths),
        f"/compendium/?campaign={campaign.pk}",
        f"/campaigns/{campaign.pk}/library/",
        f"/characters/{brin.pk}/talents/",
    ):
        with django_assert_max_num_queries(10):
            assert client.get(path).status_code == 200
    assert f">T{MAX_DEPTH}<" in client.get("/compendium/prerequisites/").text
