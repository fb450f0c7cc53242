from datetime import timedelta

from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from party import reviews, sessions
from tests.factories import CharacterFactory
from tests.fixtures.cast import do, sheet


def test_an_hour_begun_counts_however_little_of_it_was_played(web, gail, campaign):
    session = sessions.start(gail, campaign.pk)
    campaign.sessions.filter(pk=session.pk).update(started=timezone.now() - timedelta(hours=3, minutes=6))
    assert "<b>13 XP</b>" in web(gail).get(reverse("party:record_session", args=[campaign.pk])).text


def test_deleting_a_session_leaves_a_latecomer_level(web, gail, sam, campaign):
    session = sessions.record(gail, campaign.pk, sessions.Report(hours=3)).session
    late = CharacterFactory(owner=sam, campaign=campaign, choices={"name": "Wisp"})
    reviews.catch_up(gail, campaign.pk, late.pk)
    page = web(gail).post(reverse("party:delete_session", args=[campaign.pk, session.pk]), follow=True)
    assert "and Wisp." in page.text
    assert sheet(late).character.xp_earned == 0
    assert "Bring level" not in web(gail).get(campaign.get_absolute_url()).text
    call_command("verify")


def test_corrections_take_from_a_latecomer_no_more_than_the_catch_up_gave(gail, sam, campaign):
    session = sessions.record(gail, campaign.pk, sessions.Report(hours=3)).session
    late = CharacterFactory(owner=sam, campaign=campaign)
    do(gail, late, type="award_xp", amount=5)
    reviews.catch_up(gail, campaign.pk, late.pk)
    for total, earned in ((9, 9), (2, 5), (0, 5)):
        sessions.correct(gail, campaign.pk, session.pk, sessions.Correction(total=total))
        assert sheet(late).character.xp_earned == earned


def test_a_correction_takes_from_a_latecomer_no_more_than_the_session_lost(gail, sam, campaign):
    session = sessions.record(gail, campaign.pk, sessions.Report(hours=3, total=10)).session
    do(gail, CharacterFactory(owner=gail, campaign=campaign), type="award_xp", amount=60)
    late = CharacterFactory(owner=sam, campaign=campaign)
    reviews.catch_up(gail, campaign.pk, late.pk)
    for total, earned in ((11, 60), (9, 58)):
        sessions.correct(gail, campaign.pk, session.pk, sessions.Correction(total=total))
        assert sheet(late).character.xp_earned == earned


def test_a_correction_names_only_those_whom_it_would_reach(web, gail, campaign, corra):
    session = sessions.record(gail, campaign.pk, sessions.Report(hours=3)).session
    corra.campaign = None
    corra.save(update_fields=["campaign"])
    assert (
        "for Brin Underbough.</p>"
        in web(gail).get(reverse("party:correct_session", args=[campaign.pk, session.pk])).text
    )
