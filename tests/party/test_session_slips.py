from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from party import reviews, sessions
from tests.factories import CharacterFactory


def test_an_hour_begun_counts_however_little_of_it_was_played(web, gail, campaign):
    session = sessions.start(gail, campaign.pk)
    campaign.sessions.filter(pk=session.pk).update(started=timezone.now() - timedelta(hours=3, minutes=6))
    assert "<b>13 XP</b>" in web(gail).get(reverse("party:record_session", args=[campaign.pk])).text


def test_deleting_a_session_names_a_latecomer_who_is_left_ahead(web, gail, sam, campaign):
    session = sessions.record(gail, campaign.pk, sessions.Report(hours=3)).session
    late = CharacterFactory(owner=sam, campaign=campaign, choices={"name": "Wisp"})
    reviews.catch_up(gail, campaign.pk, late.pk)
    page = web(gail).post(reverse("party:delete_session", args=[campaign.pk, session.pk]), follow=True)
    assert "Now ahead of the party: Wisp." in page.text


def test_a_correction_names_only_those_whom_it_would_reach(web, gail, campaign, corra):
    session = sessions.record(gail, campaign.pk, sessions.Report(hours=3)).session
    corra.campaign = None
    corra.save(update_fields=["campaign"])
    assert (
        "for Brin Underbough.</p>"
        in web(gail).get(reverse("party:correct_session", args=[campaign.pk, session.pk])).text
    )
