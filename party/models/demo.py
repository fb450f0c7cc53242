"""Marks the users that the `demo` command made."""

from django.conf import settings
from django.db import models


class DemoAccount(models.Model):
    """Marks a user as made by the `demo` command, which resets the passwords of these and of no others."""

    role = models.CharField(max_length=20, unique=True)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.role
