"""The ways of doing work only once must never give a stale answer, or another user's."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from characters.access import seat_at
from characters.writing import act
from rules.emberwatch.game import EMBERWATCH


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
