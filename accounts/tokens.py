"""Issuing API tokens, and finding the user that a token belongs to."""

import hashlib
import secrets

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja.security import HttpBearer

from accounts.models import ApiToken, User
from common import limits
from common.secret_links import TOKEN_PREFIX


def _digest(secret: str) -> str:
    # A token is 256 random bits, so a fast hash is as safe as a slow one.
    return hashlib.sha256(secret.encode()).hexdigest()


def issue_token(user: User, name: str) -> str:
    """Create an API token and return its secret, which cannot be read again."""
    limits.TOKENS.check(user.api_tokens.count())
    secret = f"{TOKEN_PREFIX}{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, name=name, digest=_digest(secret), last_letters=secret[-4:])
    return secret


def token_of(secret: str) -> QuerySet[ApiToken]:
    return ApiToken.objects.filter(digest=_digest(secret))


def user_of_token(secret: str) -> User | None:
    return User.objects.filter(api_tokens__digest=_digest(secret), is_active=True).first()


class BearerToken(HttpBearer):
    """API authentication by bearer token. Called with a request, it returns the token's user or None."""

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        # The rate limit asks before the route does, and one query serves both.
        known = vars(request)
        if "token_user" not in known:
            known["token_user"] = user_of_token(token)
        user: User | None = known["token_user"]
        if user:
            request.user = user
        return user
