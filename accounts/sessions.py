"""Django's session store and sign-in backend, with the two queries that start every request prepared for speed."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from common.queries import prepared

BACKEND = "accounts.sessions.Backend"

_sessions = prepared(lambda key: Session.objects.filter(pk=key))
_users = prepared(lambda user_id: User.objects.filter(pk=user_id, is_active=True))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for session in _sessions(self.session_key):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(iter(_users(user_id)), None)
