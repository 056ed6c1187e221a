import random
import struct

import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageCms

from rejoinder.documents.models import MAX_PHOTO_BYTES
from rejoinder.documents.reader import read_file
from tests.support.files import opened, sample, saved

pillow_heif.register_heif_opener()


async def prepared(content):
    return opened((await read_file("photo", content, "owner")).content)


def near(colour):
    return pytest.approx(colour, abs=4)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIC"])
async def test_a_photo_is_turned_upright_and_loses_its_location(kind):
    sideways = Image.new("RGB", (400, 300), "blue")
    sideways.paste("red", (0, 0, 200, 300))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.ImageDescription] = "Baker Street"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (51.0, 31.0, 25.0)}
    metadata = {"exif": exif.tobytes(), "xmp": b"Baker Street", "comment": "Baker Street"}
    original = saved(sideways, kind.replace("HEIC", "HEIF"), **metadata)
    assert opened(original).getexif().get_ifd(ExifTags.IFD.GPSInfo)

    photo = await read_file("photo", original, "owner")
    image = opened(photo.content)
    assert (photo.media_type, image.size) == (f"image/{kind.lower()}", (300, 400))
    assert image.getpixel((150, 50)) == near((255, 0, 0))
    assert not image.getexif()
    assert b"Baker" not in photo.content


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.slow
async def test_twelve_megapixels_of_noise_are_made_to_fit(kind):
    noise = Image.frombytes("RGB", (2016, 1512), random.Random(1).randbytes(2016 * 1512 * 3))
    original = saved(noise.resize((4032, 3024), Image.Resampling.NEAREST), kind, compress_level=1)
    photo = await read_file("photo", original, "owner")
    width, height = opened(photo.content).size
    assert len(photo.content) <= MAX_PHOTO_BYTES < len(original)
    assert 1200 < width <= 2000
    assert width / height == pytest.approx(4 / 3, abs=0.01)


async def test_a_heic_becomes_a_jpeg():
    photo = await read_file("photo", sample("photo.heic"), "owner")
    assert (photo.media_type, opened(photo.content).format) == ("image/heic", "JPEG")


def display_p3():
    """Returns the sRGB profile with Display P3's primaries in place of its own."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, xyz in [
        (b"rXYZ", (0.5151, 0.2412, -0.0011)),
        (b"gXYZ", (0.2920, 0.6922, 0.0419)),
        (b"bXYZ", (0.1571, 0.0666, 0.7841)),
    ]:
        [offset] = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(each * 65536) for each in xyz))
    return bytes(profile)


def filled(mode, colour, kind, **options):
    return saved(Image.new(mode, (16, 16), colour), kind, **options)


P3_BY_NUMBER = {"color_primaries": 12, "transfer_characteristics": 13, "matrix_coefficients": 6}
COLOURS = {
    "Display P3": (filled("RGB", (200, 100, 50), "JPEG", icc_profile=display_p3()), (215, 93, 31)),
    "Display P3 by number": (filled("RGB", (200, 100, 50), "HEIF", **P3_BY_NUMBER), (215, 93, 31)),
    "damaged profile": (filled("RGB", (200, 100, 50), "JPEG", icc_profile=b"x"), (200, 100, 50)),
    "CMYK": (filled("CMYK", (0, 255, 255, 0), "JPEG"), (255, 0, 0)),
    "16 bits": (filled("I;16", 32896, "PNG"), (128, 128, 128)),
    "transparent": (filled("RGBA", (0, 0, 0, 0), "PNG"), (255, 255, 255)),
    "palette": (filled("RGB", (0, 128, 0), "GIF"), (0, 128, 0)),
}


@pytest.mark.parametrize("kind", COLOURS)
async def test_colours_are_those_that_a_viewer_shows(kind):
    content, shown = COLOURS[kind]
    assert (await prepared(content)).getpixel((8, 8)) == near(shown)


async def test_a_screenshot_keeps_every_pixel():
    screenshot = Image.effect_noise((300, 200), 60).convert("RGB")
    assert (await prepared(saved(screenshot, "PNG"))).tobytes() == screenshot.tobytes()
