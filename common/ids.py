"""Random ids for rows that appear in URLs."""

import secrets

from django.db import models

ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def new_id() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(12))


class Addressable(models.Model):
    """Base for models whose id appears in URLs. The id is random, so it says nothing about any other row."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)

    class Meta:
        abstract = True
