from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from common.ids import Addressable

LONGEST_NICKNAME = 60


class User(AbstractUser):
    # A guest has no password: the browser's session is the only way in.
    is_guest = models.BooleanField(default=False)
    nickname = models.CharField(max_length=LONGEST_NICKNAME, blank=True)
    # Updated for guests only, so that one who still visits is never cleaned up.
    last_seen = models.DateField(default=timezone.localdate)

    @property
    def display_name(self) -> str:
        return self.nickname or (f"Guest {self.pk}" if self.is_guest else self.username)

    @property
    def topic(self) -> str:
        return f"user:{self.pk}"


class ApiToken(Addressable):
    """A user's token for the API. Only a digest is kept, so a copy of the database gives nobody a working token."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    last_letters = models.CharField(max_length=4)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.name


class FormReceipt(models.Model):
    """A record that a posted form changed something, so that the same form sent again does not."""

    # A keyed digest of the form's key, address and fields, from which none of them can be read.
    digest = models.CharField(primary_key=True, max_length=40)
    created = models.DateTimeField(default=timezone.now)
    # Where its reply led: blank for the page that it was on, and null while that is not yet known.
    location = models.TextField(null=True)  # noqa: DJ001
    # Who it signed in, if anyone, and a keyed digest of the CSRF cookie of the browser that sent it.
    signed_in = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+", db_index=False)
    browser = models.CharField(max_length=40, blank=True)

    def __str__(self) -> str:
        return self.digest
