import pytest

from rules.values import Refused
from tests.fixtures.play import cast_by

SECRET = {
    "name": "MARKNAME",
    "hp": 7391,
    "notes": "MARKNOTES",
    "attacks": [{"name": "Bite", "dice": 4}, {"name": "MARKATTACK", "dice": 9}],
}
MARKERS = ("MARKNAME", "Badly hurt", "7391", "MARKATTACK", "MARKNOTES")


@pytest.fixture
def served_to_ann(api, web, ann, campaign, brin):
    def read():
        roll = cast_by(brin, "blast", damage=(5, 5))
        home = f"/campaigns/{campaign.pk}"
        pages = [f"{home}/", f"{home}/party/", f"{home}/rolls/", brin.get_absolute_url(), roll.get_absolute_url()]
        routes = [f"{home}/encounter", f"{home}/rolls", f"/characters/{brin.pk}"]
        client, caller = web(ann), api(ann)
        replies = [*(client.get(path) for path in pages), *(caller.get(path) for path in routes)]
        assert {reply.status_code for reply in replies} == {200}
        return " ".join(reply.text for reply in replies)

    return read


@pytest.mark.parametrize(("shown", "known"), [("hidden", 0), ("name", 1), ("health", 2), ("all", 4)])
def test_players_see_what_the_gm_chose_and_no_more(fight, served_to_ann, brin, shown, known):
    lurker = fight.add(SECRET, shown=shown, group=2)
    fight("hurt_enemy", enemy=lurker, amount=5000)
    fight("attack", enemy=lurker, targets=[brin.pk])
    fight("roll_pool", enemy=lurker)
    served = served_to_ann()
    assert tuple(marker for marker in MARKERS if marker in served) == MARKERS[:known]
    assert (lurker in served) is bool(known)


def test_nothing_shows_before_initiative(battlefield, served_to_ann):
    battlefield("roll_pool", enemy=battlefield.add(SECRET, shown="all"))
    assert "MARK" not in served_to_ann()


def test_a_hidden_enemy_is_refused_like_one_that_is_not_there(fight, ann, brin):
    roll, answers = cast_by(brin, "bind"), set()
    for target in (fight.add(SECRET, shown="hidden"), "nobody"):
        with pytest.raises(Refused) as refused:
            fight("send_roll", ann, roll=roll.pk, targets=[target])
        answers.add(refused.value.refusals)
    assert len(answers) == 1


def test_a_fellow_sees_figures_only_if_sheets_are_shared(fight, api, campaign, ben):
    assert api(ben).get(fight.path).json()["heroes"][0]["body"] is None
    campaign.share_sheets = True
    campaign.save()
    assert api(ben).get(fight.path).json()["heroes"][0]["body"]["hp"] == 20
