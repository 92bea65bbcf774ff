import json
import struct
import subprocess
import sys
import zlib
from contextlib import suppress
from functools import cache

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import pixies
from pixies.hosting.limits import UPLOAD_MEMORY
from tests.helpers import ROOT, SAMPLE, SHARED, encoded, needs_shared, sample_image, sample_reading
from tests.vision.photo_forms import FORMS, display_p3, oriented
from vision.load import check_fits, load_photo
from vision.photo_files import MAX_BYTES


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_picture_and_board(form):
    data = FORMS[form](sample_image())
    reading, clean = pixies.recognize(data), sample_reading()
    small = [cv2.resize(r.photo, (60, 80), interpolation=cv2.INTER_AREA).astype(int) for r in (reading, clean)]
    assert np.abs(small[0] - small[1]).mean() < 2.5
    assert reading.board == clean.board


def test_display_p3_is_converted():
    red = Image.new("RGB", (400, 400), (220, 30, 40))
    assert np.abs(load_photo(display_p3(red))[9, 9] - np.array([220, 30, 40])).max() <= 4


def blank_png(side):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    rows = zlib.compress(bytes((1 + (side + 7) // 8) * side), 1)
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def half(data):
    return data[: len(data) // 2]


REFUSALS = {
    "empty": (lambda: b"", "empty"),
    "text": (lambda: b"hello", "not a photo"),
    "video": (lambda: b"\0\0\0\x18ftypmp42" + bytes(99), "video"),
    "iPhone video": (lambda: b"\0\0\0\x14ftypqt  " + bytes(99), "video"),
    "small": (lambda: encoded(sample_image().reduce(8)), "too small"),
    "huge": (lambda: blank_png(30000), "900 megapixels"),
    "cut JPEG": (lambda: half(SAMPLE.read_bytes()), "cut off"),
    "DNG": (lambda: encoded(sample_image().reduce(8), "TIFF", tiffinfo={0xC612: b"\1\4\0\0"}), "RAW photo"),
    "JPEG XL": (lambda: b"\xff\x0a" + bytes(99), "JPEG XL"),
    "JPEG XL in a box": (lambda: b"\0\0\0\x0cJXL \r\n\x87\n" + bytes(99), "JPEG XL"),
    "cut progressive": (lambda: half(FORMS["progressive"](sample_image())), "cut off"),
    **{
        f"cut {name}": (lambda name=name: half(small_photo(name)), "cut off")
        for name in ("PNG", "WEBP", "AVIF", "HEIF")
    },
}


@pytest.mark.parametrize("name", REFUSALS)
def test_refusals_name_the_cause_and_the_remedy(name):
    make, cause = REFUSALS[name]
    with pytest.raises(pixies.PhotoError, match=f"{cause}.*; "):
        load_photo(make())


def test_a_grey_strip_at_the_bottom_is_no_damage():
    image = sample_image()
    image.paste((128, 128, 128), (0, image.height - 64, *image.size))
    assert load_photo(encoded(image))[-1, -1].tolist() == [128] * 3


@needs_shared
@pytest.mark.parametrize("name", ["grey-strip.jpg", "no-end-marker.jpg"])
def test_sound_jpegs_as_phones_write_them(name):
    photo = SHARED / "files" / name
    assert pixies.recognize(photo).board.faceup == pixies.load_board(photo.with_suffix(".json")).faceup
    with pytest.raises(pixies.PhotoError, match="cut off"):
        load_photo(half(photo.read_bytes()))


@needs_shared
@pytest.mark.parametrize(("name", "cause"), [("raw.dng", "RAW photo"), ("jpeg-xl.jxl", "JPEG XL")])
def test_other_formats_are_named(name, cause):
    with pytest.raises(pixies.PhotoError, match=f"{cause}.*send it as a JPEG"):
        load_photo(SHARED / "files" / name)


@pytest.mark.slow
def test_the_stated_limit_of_pixels_is_the_one_that_holds():
    before = Image.MAX_IMAGE_PIXELS
    data = encoded(Image.new("RGB", (16_000, 15_625), "red"), "TIFF", compression="tiff_lzw")
    assert load_photo(data)[0, 0].tolist() == [255, 0, 0]
    assert before == Image.MAX_IMAGE_PIXELS


def claiming(side, **options):
    """A JPEG whose header says that it is so large."""
    data = encoded(Image.new("RGB", (401, 403), "red"), **options)
    return data.replace(struct.pack(">HH", 403, 401), struct.pack(">HH", side, side), 1)


def scanned_by_channel(data):
    start = data.index(b"\xff\xda")
    return data[:start] + b"\xff\xda\0\x08\x01\x01\0\0\x3f\0" + data[start + 14 :]


@pytest.mark.parametrize(
    "data",
    [claiming(16_100, progressive=True, subsampling=0), scanned_by_channel(claiming(16_100, subsampling=0))],
    ids=["progressive", "by channel"],
)
def test_a_jpeg_that_is_held_whole_is_refused_by_the_memory_that_it_needs(data):
    with pytest.raises(pixies.PhotoError, match="needs 1573 MB of memory"):
        load_photo(data)


@pytest.mark.parametrize("options", [{}, {"lossless": True}, {"exif": b"II*\0\x08\0\0\0\0\0"}])
def test_a_webp_is_refused_before_it_is_opened(options, monkeypatch):
    data = encoded(Image.new("RGB", (1001, 700), "red"), "WEBP", **options)
    assert load_photo(data).shape == (700, 1001, 3)
    monkeypatch.setattr(Image, "open", None)
    with pytest.raises(pixies.PhotoError, match="needs 12 MB"):
        check_fits(data, 10**7)


def heic_claiming(width, height):
    data = encoded(Image.new("RGB", (640, 480), "red"), "HEIF")
    return data.replace(b"ispe" + struct.pack(">III", 0, 640, 480), b"ispe" + struct.pack(">III", 0, width, height))


def test_a_public_server_takes_a_phones_heic_and_names_the_setting_for_a_larger_one():
    load_photo(SAMPLE)  # registers the format
    for size_wh in ((8064, 6048), (8160, 6144)):
        check_fits(heic_claiming(*size_wh), UPLOAD_MEMORY)
    with pytest.raises(pixies.PhotoError, match=r"200 megapixels.*choose 50 or 12 megapixels"):
        load_photo(heic_claiming(16320, 12240))


CAPPED = """
import pixies, psutil, resource, sys
pixies.recognize("pixies/sample.jpg")
resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + 300 * 10**6,) * 2)
pixies.recognize(sys.stdin.buffer)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
def test_a_lack_of_memory_is_not_called_damage():
    photo = claiming(14_000, progressive=True)
    run = subprocess.run([sys.executable, "-c", CAPPED], cwd=ROOT, input=photo, capture_output=True)
    assert b"PhotoError: The photo does not fit" in run.stderr.splitlines()[-1]


def test_too_many_bytes(tmp_path):
    with (tmp_path / "large.jpg").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(pixies.PhotoError, match="200 MB"):
        load_photo(tmp_path / "large.jpg")


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.slow
def test_200_megapixels_are_scored_and_900_refused_within_2_gb(tmp_path, cli, progressive):
    image = sample_image()
    image.resize([side * 16320 // max(image.size) for side in image.size], 0).save(
        tmp_path / "a.jpg", progressive=progressive
    )
    (tmp_path / "b.png").write_bytes(blank_png(30000))
    capped = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9,) * 2); import pixies.__main__"
    run = subprocess.run([sys.executable, "-c", capped, "score", "--json", tmp_path], cwd=ROOT, capture_output=True)
    scored, refused = map(json.loads, run.stdout.splitlines())
    assert scored["board"] == cli("score", "--json", SAMPLE).lines[0]["board"]
    assert "900 megapixels" in refused["error"]


@cache
def small_photo(format):
    return oriented(sample_image().resize((330, 400)), 6, format)


@given(st.sampled_from(["JPEG", "PNG", "WEBP", "AVIF", "HEIF"]), st.data())
def test_damaged_files_give_pixels_or_a_photo_error(format, data):
    damaged = bytearray(small_photo(format))
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, 700) | st.integers(0, len(damaged)))
        damaged[start : start + data.draw(st.integers(0, 6))] = data.draw(st.binary(max_size=6))
    with suppress(pixies.PhotoError):
        pixels = load_photo(bytes(damaged))
        assert (pixels.dtype, pixels.shape[2]) == (np.uint8, 3)
