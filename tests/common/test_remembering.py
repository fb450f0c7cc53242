"""The ways of doing work only once must never give a stale answer, or another user's."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from characters.access import seat_at
from characters.models import Character
from characters.writing import act
from common.queries import prepared
from rules.emberwatch.game import EMBERWATCH


def test_a_prepared_query_reads_afresh_with_each_calls_values(ann, ben):
    named = prepared(lambda *names: User.objects.filter(is_active=True, username__in=names).order_by("pk"))
    assert (named("ann"), named("ben"), named("ben", "ann"), named("' OR 1=1 --")) == ([ann], [ben], [ann, ben], [])
    User.objects.filter(pk=ann.pk).update(is_active=False)
    assert named("ann") == []


def test_a_prepared_query_brings_its_related_rows_and_shares_none(brin, django_assert_num_queries):
    find = prepared(lambda pk: Character.objects.select_related("ledger").filter(pk=pk))
    with django_assert_num_queries(2):
        [first], [second] = find(brin.pk), find(brin.pk)
        first.ledger.state = '{"name": "Changed"}'
        assert second.name == "Brin Underbough"


def test_a_prepared_query_uses_its_own_threads_connection(transactional_db, ann):
    named = prepared(lambda name: User.objects.filter(username=name))

    def elsewhere():
        try:
            return named("ann")
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        assert named("ann") == thread.submit(elsewhere).result() == [ann]


def test_an_expired_session_and_a_closed_account_sign_nobody_in(ann, ben, web):
    anns, bens = web(ann), web(ben)
    assert anns.get("/characters/").status_code == bens.get("/characters/").status_code == 200
    Session.objects.filter(pk=anns.session.session_key).update(expire_date=timezone.now() - timedelta(seconds=1))
    User.objects.filter(pk=ben.pk).update(is_active=False)
    assert anns.get("/characters/").status_code == bens.get("/characters/").status_code == 302


def test_a_shared_state_follows_the_stored_text_through_a_rollback(ann, brin):
    def award(amount):
        return act(ann, brin.pk, EMBERWATCH.read_action({"type": "award_xp", "amount": amount}))

    with transaction.atomic():
        award(5)
        assert seat_at(ann, brin.pk).state.xp_earned == 5
        transaction.set_rollback(True)
    assert seat_at(ann, brin.pk).state.xp_earned == 0
    award(7)
    assert seat_at(ann, brin.pk).state.xp_earned == 7
