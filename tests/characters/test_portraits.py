from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms

from characters import portraits
from tests.fixtures.files import picture


def test_a_portrait_is_resized_and_loses_its_metadata(api, ann, brin):
    exif = Image.Exif()
    exif[0x010F] = "MARKER"
    for size in ((2000, 900), (512, 512)):
        photo = picture(size, "JPEG", exif=exif, comment="MARKER") + b"MARKER"
        assert api(ann).put(f"/characters/{brin.pk}/portrait", photo).status_code == 204
        served = api(ann).get(f"/characters/{brin.pk}/portrait").content
        assert Image.open(BytesIO(served)).size == (512, 512)
        assert b"MARKER" not in served


def test_a_photo_is_turned_upright_whatever_else_its_camera_wrote(api, ann, brin):
    photo, exif = Image.new("RGB", (64, 64), "white"), Image.Exif()
    photo.paste("black", (0, 0, 32, 64))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "Maker"
    photo.save(file := BytesIO(), "JPEG", exif=exif)
    # The Make tag becomes a resolution, which is not meant to hold text.
    mistagged = file.getvalue().replace(b"\x01\x0f\x00\x02", b"\x01\x1a\x00\x02")
    assert api(ann).put(f"/characters/{brin.pk}/portrait", mistagged).status_code == 204
    served = Image.open(BytesIO(api(ann).get(f"/characters/{brin.pk}/portrait").content)).convert("L")
    assert (served.getpixel((450, 50)), served.getpixel((50, 450))) == (0, 255)


def test_a_16_bit_grey_stays_grey(api, ann, brin):
    Image.new("I;16", (8, 8), 0x8000).save(file := BytesIO(), "PNG")
    api(ann).put(f"/characters/{brin.pk}/portrait", file.getvalue())
    served = Image.open(BytesIO(api(ann).get(f"/characters/{brin.pk}/portrait").content))
    assert served.getpixel((0, 0)) == (128, 128, 128)


@pytest.mark.parametrize(
    "data", [b"", b"<svg xmlns='http://www.w3.org/2000/svg'/>", picture((300, 300))[:200]], ids=["empty", "svg", "cut"]
)
def test_a_bad_picture_is_refused_and_the_old_one_stays(api, ann, pictured_brin, data):
    reply = api(ann).put(f"/characters/{pictured_brin.pk}/portrait", data)
    assert (reply.status_code, reply.json()["problems"][0]["code"]) == (422, "not_a_picture")
    assert api(ann).get(f"/characters/{pictured_brin.pk}/portrait").status_code == 200


def test_a_picture_past_either_limit_is_refused(api, ann, brin):
    Image.new("1", (9000, 9000)).save(vast := BytesIO(), "PNG")
    url = f"/characters/{brin.pk}/portrait"
    assert "megapixels" in api(ann).put(url, vast.getvalue()).json()["problems"][0]["message"]
    assert api(ann).put(url, bytes(11 * 2**20)).status_code == 413


def test_a_colour_profile_is_applied_before_it_is_dropped():
    # sRGB with its red and green primaries swapped, so that a stored red is really green.
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"____").replace(b"gXYZ", b"rXYZ").replace(b"____", b"gXYZ")
    Image.new("RGB", (40, 40), "red").save(file := BytesIO(), "PNG", icc_profile=swapped)
    red, green, _ = Image.open(BytesIO(portraits.resized(file.getvalue()))).getpixel((9, 9))
    assert red < 30 < 225 < green
