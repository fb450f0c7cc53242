"""Portraits: any common picture in, a small square JPEG with no metadata out."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from characters.models import Character, Portrait
from common import limits
from common.events import publish
from common.ids import new_id
from common.workers import run_job
from rules.values import Refusal, Refused

SIDE = 512
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
PARCHMENT = "#f5eddf"

UNREADABLE = Refusal("not_a_picture", "That file is not a whole JPEG, PNG, WebP, GIF or AVIF picture.")


def resized(data: bytes) -> bytes:
    """Return a picture in the stored form. It can take seconds, so call it outside any transaction."""
    limits.PORTRAIT.check(len(data))
    jpeg = run_job("square_picture", data, SIDE, limits.MEGAPIXELS.most, PARCHMENT, *FORMATS)
    if refusal := {b"too large": limits.MEGAPIXELS.refusal, b"unreadable": UNREADABLE}.get(jpeg):
        raise Refused(refusal)
    return jpeg


def set_portrait(character: Character, data: bytes | None) -> None:
    """Resize a picture and store it as the character's portrait. None removes the portrait."""
    store(character, None if data is None else resized(data))


def store(character: Character, jpeg: bytes | None) -> None:
    """Store a picture that `resized` made."""
    with transaction.atomic():
        if jpeg is None:
            Portrait.objects.filter(character=character).delete()
        else:
            Portrait.objects.update_or_create(character=character, defaults={"jpeg": jpeg})
        character.portrait_version = new_id() if jpeg else ""
        character.save(update_fields=["portrait_version"])
        publish(*character.topics)


def jpeg_of(character: Character) -> bytes | None:
    portrait = Portrait.objects.filter(character=character).first() if character.portrait_version else None
    return bytes(portrait.jpeg) if portrait else None


def portrait_response(character: Character) -> HttpResponse:
    jpeg = bytes(get_object_or_404(Portrait, character=character).jpeg)
    return HttpResponse(jpeg, content_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})
