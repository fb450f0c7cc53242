"""Real threads on the real database."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError, Event

import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from accounts.models import User
from campaigns.models import Campaign
from characters import prose
from characters.access import seat_at
from characters.writing import CharacterWriter
from emberwatch_site.account.closing import close_account
from party import campaign_setup, sessions
from rules.emberwatch.actions.purchases import RaiseSkill
from tests.fixtures.cast import do, sheet
from tests.fixtures.growth import post_action

pytestmark = pytest.mark.django_db(transaction=True)
SKILLS = ("craft", "might", "science", "agility")


def together(job, arguments):
    def run(argument):
        try:
            return job(argument)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(run, arguments))


@pytest.fixture
def contended(monkeypatch, ann, brin):
    """Brin has the XP for one rank, and each buyer lingers between reading and writing until another has read."""
    do(ann, brin, type="award_xp", amount=5)
    meeting, admit = Barrier(2), CharacterWriter.admit

    def linger(writer, action):
        with suppress(BrokenBarrierError):
            meeting.wait(timeout=0.3)
        admit(writer, action)

    monkeypatch.setattr(CharacterWriter, "admit", linger)


def test_without_the_lock_two_buyers_spend_the_same_xp(ann, brin):
    """The control: both are allowed their purchase, and only the unique line number stops the second."""
    do(ann, brin, type="award_xp", amount=5)
    both_have_read = Barrier(2)

    def buy_unlocked(skill):
        writer = CharacterWriter(seat_at(ann, brin.pk))
        both_have_read.wait(timeout=30)
        try:
            with transaction.atomic():
                return writer.write([RaiseSkill(skill=skill)]).entry
        except IntegrityError:
            return "collided"

    assert set(together(buy_unlocked, SKILLS[:2])) == {3, "collided"}


def test_racing_purchases_with_xp_for_one_charge_once(api, ann, brin, contended):
    buyers = [(api(ann), skill) for skill in SKILLS]
    replies = together(lambda buyer: post_action(buyer[0], brin, type="raise_skill", skill=buyer[1]), buyers)
    assert sorted(reply.status_code for reply in replies) == [200, 422, 422, 422]
    assert sheet(brin).character.xp_unspent == 0
    call_command("verify")


def test_a_racing_repeated_key_charges_once_and_answers_alike(api, ann, brin, contended):
    def buy(client):
        return post_action(client, brin, {"Idempotency-Key": "once"}, type="raise_skill", skill="deception")

    assert [reply.json()["entry"] for reply in together(buy, [api(ann) for _ in range(4)])] == [3] * 4
    assert sheet(brin).character.xp_unspent == 2


def test_racing_undos_refund_once(api, ann, brin, contended):
    do(ann, brin, type="raise_skill", skill="craft")
    replies = together(lambda client: post_action(client, brin, type="undo", entry=3), [api(ann), api(ann)])
    assert sorted(reply.status_code for reply in replies) == [200, 422]
    assert sheet(brin).character.xp_unspent == 6


def test_a_double_click_on_buy_charges_once(web, ann, brin, contended):
    do(ann, brin, type="award_xp", amount=50)
    form = {"type": "raise_skill", "skill": "craft", "once": "3"}
    together(lambda client: client.post(f"/characters/{brin.pk}/spend/", form), [web(ann), web(ann)])
    assert sheet(brin).character.ranks["craft"] == 3


@pytest.mark.parametrize(
    ("report", "headers", "statuses"),
    [({"hours": 3, "number": 1}, {}, [201, 422]), ({"hours": 3}, {"Idempotency-Key": "once"}, [200, 201])],
)
def test_a_session_recorded_twice_at_once_awards_once(
    api, gail, brin, corra, contended, campaign, report, headers, statuses
):
    url = f"/campaigns/{campaign.pk}/sessions"
    replies = together(lambda client: client.post(url, report, headers=headers), [api(gail), api(gail)])
    assert sorted(reply.status_code for reply in replies) == statuses
    assert [sheet(one).character.xp_earned for one in (brin, corra)] == [5 + 11, 11]


def test_racing_corrections_and_a_purchase_add_up(ann, gail, brin, corra, campaign, first_session):
    def correct(total):
        return lambda: sessions.correct(gail, campaign.pk, first_session.pk, sessions.Correction(total=total))

    together(lambda job: job(), [correct(20), correct(30), lambda: do(ann, brin, type="raise_skill", skill="craft")])
    xp = campaign.sessions.get().xp
    assert [sheet(one).character.xp_unspent for one in (brin, corra)] == [1 + xp - 6, 6 + xp]
    call_command("verify")


def test_a_level_up_and_a_note_from_an_older_tab_both_survive(web, ann, brin):
    yesterday, url = web(ann), f"/characters/{brin.pk}/story/"
    yesterday.get(url)
    do(ann, brin, type="award_xp", amount=15)
    do(ann, brin, type="pick_instinct", instinct="kinship")
    yesterday.post(url, {"field": "drives", "text": "Find the warren", "revision": "0"})
    assert sheet(brin).character.instincts["kinship"] == 4
    assert prose.readable(seat_at(ann, brin.pk))["drives"].text == "Find the warren"


@pytest.mark.parametrize("doomed", ["campaign", "account"])
def test_a_deletion_works_while_someone_rolls(api, ann, gail, campaign, brin, doomed):
    client, rolling, statuses = api(ann), Event(), []

    def keep_rolling():
        for _ in range(25):
            statuses.append(client.post(f"/characters/{brin.pk}/rolls", {"dice": 3}).status_code)
            rolling.set()

    def delete():
        assert rolling.wait(30)
        campaign_setup.delete(gail, campaign.pk) if doomed == "campaign" else close_account(ann)

    together(lambda job: job(), [keep_rolling, delete])
    assert statuses[0] == 201
    assert set(statuses) <= {201, 401, 404}
    assert not (Campaign.objects.all() if doomed == "campaign" else User.objects.filter(username="ann")).exists()
