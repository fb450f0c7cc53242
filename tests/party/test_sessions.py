import pytest
from django.core.management import call_command

from characters import collection
from party import membership, sessions
from tests.factories import CharacterFactory, DraftFactory
from tests.fixtures.cast import do, sheet


def earned(*characters):
    return [sheet(character).character.xp_earned for character in characters]


@pytest.fixture
def url(campaign):
    return f"/campaigns/{campaign.pk}/sessions"


@pytest.mark.parametrize(
    ("report", "xp"),
    [({"hours": 2}, 9), ({"hours": 3.5}, 13), ({"hours": 4, "bonus": 2}, 15), ({"hours": 3, "total": 20}, 20)],
)
def test_everyone_gets_the_award_and_a_shift(api, gail, url, brin, corra, report, xp):
    assert api(gail).post(url, report).status_code == 201
    assert earned(brin, corra) == [xp, xp]
    assert sheet(brin).character.shifts_left == 1


def test_bad_reports_change_nothing(api, gail, url, campaign):
    for hours in (0, -1, True, "long", 1e300, None):
        assert api(gail).post(url, {"hours": hours}).status_code == 422
    for more in ({"bonus": -1}, {"shifts": 3}, {"total": 1001}, {"recap": "\0"}, {"played": "soon"}):
        assert api(gail).post(url, {"hours": 3, **more}).status_code == 422
    assert not campaign.sessions.exists()


def test_a_repeated_key_awards_once(api, gail, url, brin):
    first, second = (api(gail).post(url, {"hours": 3}, headers={"Idempotency-Key": "k"}) for _ in range(2))
    assert (first.status_code, second.status_code) == (201, 200)
    assert first.json()["id"] == second.json()["id"]
    assert earned(brin) == [11]


def test_a_double_click_awards_once(web, gail, url, brin):
    form = {"hours": "3", "number": "1", "commit": "yes"}
    assert [web(gail).post(f"{url}/record/", form).status_code for _ in range(2)] == [302, 422]
    assert earned(brin) == [11]


def test_the_form_shows_the_total_before_awarding_it(web, gail, url, brin):
    assert "<b>15 XP</b>" in web(gail).post(f"{url}/record/", {"hours": "3.5", "bonus": "2"}).text
    assert earned(brin) == [0]


def test_the_api_shows_the_award_before_making_it(api, ben, gail, url, campaign, brin, corra):
    do(ben, corra, type="retire")
    reply = api(gail).post(f"{url}/preview", {"hours": 3.5, "bonus": 2}).json()
    assert reply == {"xp": 15, "awarded": [brin.name], "skipped": [{"name": corra.name, "reason": "retired"}]}
    assert earned(brin) == [0]
    assert not campaign.sessions.exists()


def test_nobody_is_awarded_if_one_cannot_be(api, gail, url, campaign, brin, corra, settings):
    do(gail, corra, type="award_xp", amount=1)
    settings.LIMITS = {"ledger_lines": 2}
    assert api(gail).post(url, {"hours": 3}).status_code == 422
    assert earned(brin, corra) == [0, 1]
    assert not campaign.sessions.exists()


def test_recording_ends_the_running_session(api, gail, url):
    assert [api(gail).post(f"{url}/start").status_code for _ in range(2)] == [201, 422]
    assert api(gail).post(url, {"hours": 3}).json()["number"] == 1


def test_an_award_says_whom_it_skipped(api, ann, ben, gail, url, campaign, brin, corra):
    do(ann, brin, type="take_damage", amount=40, damage_type="fire")
    collection.delete(ben, corra.pk)
    DraftFactory(owner=ann, campaign=campaign, choices={"name": "Wren"})
    elder = CharacterFactory(owner=ben, like="corra", campaign=campaign)
    do(ben, elder, type="retire")
    reply = api(gail).post(url, {"hours": 3}).json()
    assert reply["awarded"] == []
    assert [one["reason"] for one in reply["skipped"]] == ["dead", "still a draft", "retired", "deleted"]


def test_a_correction_leaves_spent_xp_owed(api, ann, gail, url, brin, corra, first_session):
    do(ann, brin, type="raise_skill", skill="fortitude")
    api(gail).patch(f"{url}/{first_session.pk}", {"total": 5, "shifts": 2})
    state = sheet(brin).character
    assert (state.xp_earned, state.xp_unspent, state.shifts_left, state.ranks["fortitude"]) == (5, -2, 2, 4)
    api(gail).patch(f"{url}/{first_session.pk}", {"hours": 4})
    assert earned(brin, corra) == [13, 13]
    call_command("verify")


def test_a_correction_passes_over_an_undone_award_and_a_leaver(ben, gail, campaign, brin, corra, first_session):
    do(gail, brin, type="undo", entry=2)
    membership.leave(ben, campaign.pk)
    outcome = sessions.correct(gail, campaign.pk, first_session.pk, sessions.Correction(total=20))
    assert [why for _, why in outcome.skipped] == ["award undone", "has left"]
    assert earned(brin, corra) == [0, 11]


def test_a_correction_never_kills(api, ann, gail, url, brin):
    session = api(gail).post(url, {"hours": 5}).json()
    do(ann, brin, type="take_damage", amount=45, damage_type="physical")
    reply = api(gail).patch(f"{url}/{session['id']}", {"hours": 1})
    assert reply.json()["problems"][0]["code"] == "would_kill"


def test_deleting_the_latest_session_takes_its_award_back(api, gail, url, brin, first_session):
    assert api(gail).delete(f"{url}/{first_session.pk}").status_code == 200
    assert (earned(brin), sheet(brin).character.shifts_left) == ([0], 0)
    assert api(gail).post(url, {"hours": 3}).json()["number"] == 1


def test_a_recap_goes_to_discord(api, gail, url, webhook, discord, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        api(gail).post(url, {"hours": 3, "recap": "The mill burned"})
    assert [embed["description"] for embed in discord.embeds()] == ["The mill burned"]


@pytest.mark.parametrize(("entry", "dependents", "left"), [(2, [3, 4], 0), (3, [4], 11), (4, [], 20)])
def test_a_correction_falls_with_the_line_it_corrects(api, gail, url, brin, first_session, entry, dependents, left):
    client = api(gail)
    for total in (20, 14):
        client.patch(f"{url}/{first_session.pk}", {"total": total})
    preview = client.get(f"/characters/{brin.pk}/ledger/{entry}/undo").json()
    assert [line["entry"] for line in preview["dependents"]] == dependents
    do(gail, brin, type="undo", entry=entry, cascade=True)
    assert earned(brin) == [left]
    assert client.post("/characters/import", client.get(f"/characters/{brin.pk}/export").json()).status_code == 201
    client.patch(f"{url}/{first_session.pk}", {"total": 30})
    assert earned(brin) == [30 if left else 0]
    call_command("verify")


def test_a_deleted_sessions_award_is_not_taken_back_twice(gail, campaign, brin):
    do(gail, brin, type="award_xp", amount=30)
    sessions.delete_latest(gail, campaign.pk, sessions.record(gail, campaign.pk, sessions.Report(hours=3)).session.pk)
    do(gail, brin, type="undo", entry=3, cascade=True)
    assert (earned(brin), sheet(brin).character.shifts_left) == ([30], 0)


def test_a_file_cannot_keep_a_correction_without_its_award(api, gail, url, brin, first_session):
    api(gail).patch(f"{url}/{first_session.pk}", {"total": 20})
    do(gail, brin, type="undo", entry=2, cascade=True)
    file = api(gail).get(f"/characters/{brin.pk}/export").json()
    file["ledger"][-1] |= {"undoes": [2], "xp": -11}
    assert "does not follow" in api(gail).post("/characters/import", file).json()["problems"][0]["message"]
