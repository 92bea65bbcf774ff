import io
import re
from zipfile import ZIP_BZIP2, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from pixies.storage.deck_file import DeckError, read_deck_file
from tests.decks import TWINS, deck_files, jpeg_of, zipped
from tests.helpers import encoded

SOUND = deck_files(TWINS)
CARD = jpeg_of("red-5")


def sized(width, height):
    return encoded(Image.new("RGB", (width, height), "red"))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"red-55.jpg": CARD}, "'red-55.jpg', which is no card's name"),
        ({"../red-5.jpg": CARD}, "holds a path"),
        ({"/red-5.jpg": CARD}, "holds a path"),
        ({"..\\red-5.jpg": CARD}, "holds a path"),
        ({"cards/red-5.jpg": CARD}, "holds a path"),
        ({"red-5.jpg": CARD, "RED-5.JPG": CARD}, "red-5.jpg twice"),
        ({"red-5.jpg": CARD, "red-6.jpg": CARD}, "one picture for both red-5 and red-6"),
        ({"red-5.jpg": b"text"}, "no picture, or is damaged"),
        ({"red-5.jpg": CARD[:2000]}, "no picture, or is damaged"),
        ({"red-5.jpg": bytes(3_000_000)}, "over 2 MB"),
        ({"red-5.jpg": sized(30, 42)}, "30×42 pixels"),
        ({"red-5.jpg": sized(416, 298)}, "416×298 pixels"),
        ({"red-5.jpg": sized(2980, 4160)}, "2980×4160 pixels"),
        ({f"{number}/": b"" for number in range(300)}, "far more files"),
        ({"deck.json": '{"format": 2}'}, "newer version"),
        *(({"deck.json": text}, '"format": 1') for text in ("", "[]", "{}", '{"format": true}', '{"format": "1"}')),
        *(({"deck.json": f'{{"format": 1, "rim": {rim}}}'}, '"rim"') for rim in ("NaN", "5", '"wide"')),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(files, cause):
    with pytest.raises(DeckError, match=re.escape(cause)):
        read_deck_file(zipped(SOUND | files))


def test_other_archives_are_refused():
    with ZipFile(packed := io.BytesIO(), "w", ZIP_BZIP2) as archive:
        for name, content in SOUND.items():
            archive.writestr(name, content)
    for content, cause in (
        (zipped({"red-5.jpg": CARD}), "no deck.json"),
        (zipped(deck_files(())), "no card"),
        (zipped(SOUND)[:-40], "damaged"),
        (packed.getvalue(), "unusual compression"),
    ):
        with pytest.raises(DeckError, match=cause):
            read_deck_file(content)


def test_one_that_was_unpacked_and_zipped_again_is_the_same_deck():
    again = {"My deck/": b"", "My deck/.DS_Store": b"x", "__MACOSX/My deck/._deck.json": b"x"}
    again |= {f"My deck/{name}": content for name, content in SOUND.items()}
    again["My deck/deck.json"] = '{"format": 1}\r\n'.encode("utf-16")
    assert read_deck_file(zipped(again)) == read_deck_file(zipped(SOUND))


@given(st.integers(-330, 80), st.integers(0, 255))
def test_a_damaged_header_gives_a_refusal_or_cards(index, value):
    content = bytearray(zipped(deck_files(TWINS[:1])))
    content[index] = value
    try:
        assert [card.said for card in read_deck_file(bytes(content)).shown.pictures] == [TWINS[0]]
    except DeckError as error:
        refusal = str(error)
        assert "deck" in refusal
