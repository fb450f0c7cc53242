"""Portraits: any common picture in, a small square JPEG with no metadata out."""

import struct
from io import BytesIO
from math import ceil

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from PIL import ExifTags, Image, ImageOps

from characters.models import Character, Portrait
from common import limits
from common.events import publish
from common.ids import new_id
from rules.values import Refusal, Refused

SIDE = 512
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
PARCHMENT = "#f5eddf"

UNREADABLE = Refusal("not_a_picture", "That file is not a whole JPEG, PNG, WebP, GIF or AVIF picture.")


def _upright(picture: Image.Image) -> Image.Image:
    orientation = picture.getexif().get(ExifTags.Base.Orientation)
    if picture.mode == "I;16":  # Converting would clip its greys to white.
        picture = picture.point(lambda grey: grey / 256).convert("L")
    bare = picture.convert("RGBA")
    # Turning a picture rewrites the rest of its metadata, which fails on any tag that a camera got wrong.
    bare.info = {}
    bare.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(bare)


def _opened(data: bytes) -> Image.Image:
    try:
        picture: Image.Image = Image.open(BytesIO(data), formats=FORMATS)
        limits.MEGAPIXELS.check(0, ceil(picture.width * picture.height / 10**6))
        picture.draft("RGB", (SIDE, SIDE))
        return _upright(picture)
    except Image.DecompressionBombError as error:
        raise Refused(limits.MEGAPIXELS.refusal) from error
    except (OSError, ValueError, SyntaxError, RuntimeError, struct.error) as error:
        raise Refused(UNREADABLE) from error


def _resized(data: bytes) -> bytes:
    limits.PORTRAIT.check(len(data))
    # Faces are usually above the middle.
    square = ImageOps.fit(_opened(data), (SIDE, SIDE), Image.Resampling.LANCZOS, centering=(0.5, 0.3))
    # Pasting onto a new picture leaves the camera's metadata behind.
    clean = Image.new("RGB", square.size, PARCHMENT)
    clean.paste(square, mask=square)
    clean.save(output := BytesIO(), "JPEG", quality=85)
    return output.getvalue()


def _is_ours(data: bytes) -> bool:
    """Whether a picture is already in the stored form, as one from a character file is.

    Encoding it again would lose a little each time.
    """
    picture = Image.open(BytesIO(data), formats=FORMATS)
    markers = [marker for marker, _ in getattr(picture, "applist", ())]
    return picture.size == (SIDE, SIDE) and markers == ["APP0"] and data.find(b"\xff\xd9") == len(data) - 2


def set_portrait(character: Character, data: bytes | None) -> None:
    """Resize a picture and store it as the character's portrait. None removes the portrait."""
    jpeg = None if data is None else _resized(data)
    with transaction.atomic():
        if data is None:
            Portrait.objects.filter(character=character).delete()
        else:
            Portrait.objects.update_or_create(character=character, defaults={"jpeg": data if _is_ours(data) else jpeg})
        character.portrait_version = new_id() if jpeg else ""
        character.save(update_fields=["portrait_version"])
        publish(*character.topics)


def jpeg_of(character: Character) -> bytes | None:
    portrait = Portrait.objects.filter(character=character).first() if character.portrait_version else None
    return bytes(portrait.jpeg) if portrait else None


def portrait_response(character: Character) -> HttpResponse:
    jpeg = bytes(get_object_or_404(Portrait, character=character).jpeg)
    return HttpResponse(jpeg, content_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})
