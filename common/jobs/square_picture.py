"""Makes a picture into a small square JPEG with no metadata, or writes "too large" or "unreadable".

Its arguments are the side in pixels, the most megapixels, the colour behind transparent parts, and the formats taken.
"""

import struct
import sys
from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageCms, ImageOps

# Rows of the small picture that are made at a time.
STRIP = 64


def _in_colour(picture: Image.Image) -> Image.Image:
    if picture.mode == "I;16":  # Converting would clip its greys to white.
        picture = picture.point(lambda grey: grey / 256).convert("L")
    return picture.convert("RGBA")


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Convert a picture to sRGB by its colour profile, since the stored picture has none. A broken one is ignored."""
    if not profile:
        return _in_colour(picture)
    coloured = _in_colour(picture)
    source = picture if picture.mode in ("CMYK", "L") else coloured.convert("RGB")
    with suppress(ImageCms.PyCMSError, OSError):
        srgb = ImageCms.profileToProfile(source, BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB")
        assert srgb is not None
        srgb.putalpha(coloured.getchannel("A"))
        return srgb
    return coloured


def _reduced(picture: Image.Image, side: int) -> Image.Image:
    """Shrink a picture to no less than twice `side`. It goes strip by strip, so that it is never copied whole."""
    factor = max(1, min(picture.size) // (2 * side))
    small = Image.new("RGBA", (-(-picture.width // factor), -(-picture.height // factor)))
    step = max(STRIP, small.height // STRIP)
    for top in range(0, small.height, step):
        strip = picture.crop((0, top * factor, picture.width, min(picture.height, (top + step) * factor)))
        small.paste(_in_srgb(strip, picture.info.get("icc_profile")).reduce(factor), (0, top))
    return small


def _square(picture: Image.Image, side: int, background: str) -> bytes:
    picture.draft("RGB", (side, side))
    small = _reduced(picture, side)
    # Only this tag is carried over: turning a picture rewrites its metadata, and fails on any that a camera got wrong.
    small.getexif()[ExifTags.Base.Orientation] = picture.getexif().get(ExifTags.Base.Orientation)
    picture.close()
    ImageOps.exif_transpose(small, in_place=True)
    # Faces are usually above the middle.
    square = ImageOps.fit(small, (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.3))
    clean = Image.new("RGB", square.size, background)
    clean.paste(square, mask=square)
    clean.save(output := BytesIO(), "JPEG", quality=85)
    return output.getvalue()


def _is_finished(picture: Image.Image, data: bytes, side: int) -> bool:
    """Whether a picture is already a JPEG of the right size with no metadata, as one from a character file is.

    Such a picture is kept as it is, since encoding it again loses a little.
    """
    markers = [marker for marker, _ in getattr(picture, "applist", ())]
    return picture.size == (side, side) and markers == ["APP0"] and data.find(b"\xff\xd9") == len(data) - 2


def answer(data: bytes, side: int, megapixels: int, background: str, formats: list[str]) -> bytes:
    Image.MAX_IMAGE_PIXELS = None  # The limit below is the host's to set.
    try:
        picture = Image.open(BytesIO(data), formats=formats)
        if picture.width * picture.height > megapixels * 10**6:
            return b"too large"
        is_finished = _is_finished(picture, data, side)
        jpeg = _square(picture, side, background)
    except (OSError, ValueError, SyntaxError, RuntimeError, struct.error):
        return b"unreadable"
    return data if is_finished else jpeg


if __name__ == "__main__":
    side, megapixels, background, *formats = sys.argv[1:]
    sys.stdout.buffer.write(answer(sys.stdin.buffer.read(), int(side), int(megapixels), background, formats))
