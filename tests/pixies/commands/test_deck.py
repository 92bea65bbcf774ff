import io
import json
import shutil
from zipfile import ZipFile

import cv2
import numpy as np
import pytest

from pixies import recognize
from scoring.cards import GIANTS
from scoring.names import card_name
from tests.decks import CARD_WH, PLAYED, ROWS, TWINS, corner_of, deck_files, laid_out, naming, photo_of, played, zipped
from tests.helpers import FIXTURES, SAMPLE, SHARED, needs_shared, photo_bytes
from training.generate import make_studio
from vision.load import encode_jpeg


@pytest.fixture
def file(tmp_path):
    def write(name, content, rows=None):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else encode_jpeg(content))
        if rows:
            (tmp_path / name).with_suffix(".json").write_text(json.dumps({"rows": rows}))
        return tmp_path / name

    return write


def twin_questions(photo, **options):
    reading = recognize(photo, **options)
    return reading.board["top2"], [question.space for question in reading.questions if question.kind == "card"]


@pytest.mark.parametrize("turns", range(4))
def test_a_labelled_photo_needs_no_question_whichever_way_it_was_taken(cli, file, turns):
    run = cli("deck", file("giants.jpg", np.rot90(laid_out(), turns), ROWS), "--json")
    assert (run.status, run.lines[0]["known"]) == (0, [*GIANTS])
    assert [twin_questions(played(twin)) for twin in TWINS] == [(twin, []) for twin in TWINS]


def test_a_deck_is_passed_on_undone_and_forgotten(cli, file, home, tmp_path, monkeypatch):
    numbered = (("red-5", "blue-4", "multi-3"), ("red-5-x1", "facedown", "yellow-6"))
    inputs = file("giants.jpg", photo_of(), ROWS), file("numbered.jpg", photo_of(numbered))
    assert "Numbered cards: 5 of 84 known" in cli("deck", *inputs, "--export", tmp_path / "deck.zip").out
    assert sorted(twin_questions(played(), taught=False)[1]) == ["left2", "top2"]
    archive = ZipFile(tmp_path / "deck.zip")
    cards = {*GIANTS, *numbered[0], "red-5-x1", "back", "yellow-6"}
    assert {*archive.namelist()} == {"deck.json", *(f"{card}.jpg" for card in cards)}
    assert json.loads(archive.read("deck.json")) == {"format": 1, "rim": pytest.approx(0, abs=0.005)}
    archive.extractall(tmp_path / "art")
    assert make_studio(tmp_path / "art", None, False).deck.face(np.random.default_rng(0), TWINS[0]).shape == (
        416,
        298,
        3,
    )

    assert cli("deck", "--undo", "--json").lines[0]["known"] == [*GIANTS]
    assert (cli("deck", "--forget", "--json").lines[0]["known"], [*(home / "deck").iterdir()]) == ([], [])
    assert cli("deck", "--undo").status == cli("deck", "--export", tmp_path / "none.zip").status == 1
    monkeypatch.setenv("PIXIES_HOME", str(tmp_path / "a friend's"))
    assert len(cli("deck", tmp_path / "deck.zip", "--json").lines[0]["known"]) == len(cards) - 1
    assert twin_questions(played()) == (TWINS[1], [])


def test_without_a_terminal_it_says_what_is_left_and_a_terminal_asks(cli, file, monkeypatch):
    run = cli("deck", file("giants.jpg", photo_of()))
    assert (run.status, "Not named yet: 14" in run.out) == (1, True)

    class Terminal(io.StringIO):
        typed = 0

        def isatty(self):
            return True

        def readline(self):
            unnamed, self.typed = naming().unnamed[0], self.typed + 1
            giant = ROWS[unnamed.picture.place[0] - 1][unnamed.picture.place[1] - 1]
            return "what?\n" if self.typed == 1 else f" {unnamed.options.index(giant) + 1}\r\n"

    monkeypatch.setattr("sys.stdin", terminal := Terminal())
    run = cli("deck")
    assert (run.status, terminal.typed - 1, "Giants: 14 of 14" in run.out) == (0, 9, True)
    assert card_name(TWINS[0]) in run.out
    assert twin_questions(played()) == (TWINS[1], [])


def glaring(pixels):
    spot = np.zeros(pixels.shape, np.uint8)
    cv2.circle(spot, (corner_of(1, 4) + np.divide(CARD_WH, 2)).astype(int).tolist(), 55, (255, 255, 255), -1)
    return cv2.add(pixels, cv2.blur(spot, (31, 31)))


@pytest.mark.parametrize(
    ("spoilt", "flawed"),
    [
        (glaring, {ROWS[1][4]: "glare"}),
        (lambda pixels: pixels[:, : corner_of(0, 4)[0] + 130], dict.fromkeys((ROWS[0][4], ROWS[1][4]), "cut")),
        (lambda pixels: cv2.resize(pixels, None, fx=0.5, fy=0.5), dict.fromkeys(GIANTS, "too_small")),
    ],
)
def test_a_card_that_does_not_show_well_is_named_and_not_kept(cli, file, spoilt, flawed):
    run = cli("deck", file("giants.jpg", spoilt(laid_out()), ROWS), "--json")
    assert (run.status, run.lines[0]["flawed"], {*run.lines[0]["known"]}) == (1, flawed, GIANTS.keys() - flawed)


def test_a_missing_giant_is_added_by_a_close_up_and_until_then_its_twin_is_asked_about(cli, file):
    run = cli("deck", file("deck.zip", zipped(deck_files(GIANTS.keys() - {TWINS[0]}))))
    assert f"missing   {TWINS[0]}" in run.out
    assert [twin_questions(played(twin))[1] for twin in TWINS] == [["top2"]] * 2
    close_up = cv2.resize(laid_out(((TWINS[0],),))[90:410, 95:335], None, fx=4, fy=4)
    assert cli("deck", file("one.jpg", close_up, [[TWINS[0].upper()]])).status == 0
    assert twin_questions(played(TWINS[0])) == (TWINS[0], [])


def test_bad_inputs_change_nothing_and_the_others_are_still_learnt(cli, file, home):
    numbered = photo_of((("red-5", "blue-4", "multi-3"),))
    inputs = {
        file("a.zip", zipped(deck_files() | {"../x.jpg": b""})): "holds a path",
        file("b.jpg", np.full((600, 800, 3), (120, 80, 40), np.uint8)): "no Pixies card",
        file("c.jpg", numbered, [["red-5", "blue-44", "multi-3"]]): "the nearest is 'blue-4'",
        file("d.jpg", numbered, [["red-5", "red-9", "multi-3"]]): "red-9 where the photo shows blue-4",
        file("e.jpg", numbered, [["red-5"], ["blue-4"]]): "rows of [1, 1] cards",
        home / "nowhere.zip": "cannot be read",
        SAMPLE: "a drawing",
        file("g.jpg", photo_bytes()): "in play",
        file("h.jpg", cv2.resize(laid_out(), None, fx=0.5, fy=0.5)): "too small",
    }
    run = cli("deck", *inputs, "--json")
    for cause, error in zip(inputs.values(), run.lines[0]["errors"], strict=True):
        assert cause in error["error"]
    assert (run.status, home.exists()) == (1, False)
    assert cli("deck", *inputs, file("f.jpg", numbered), "--json").lines[0]["known"]


def test_a_damaged_picture_is_reported_and_mended_by_showing_it_again(cli, file, home):
    cli("deck", deck := file("deck.zip", zipped(deck_files())))
    (home / "deck" / f"{naming().known[TWINS[1]].id}.jpg").write_bytes(b"rot")
    reading = recognize(played())
    assert "taught_card_unreadable" in [warning.code for warning in reading.warnings]
    assert "top2" in [question.space for question in reading.questions]
    assert (cli("deck", deck).status, twin_questions(played())) == (0, (TWINS[1], []))


@pytest.mark.parametrize("path", ["deck/learnt.json", f"taught/{TWINS[0]}.png"])
def test_a_damaged_file_of_an_earlier_release_is_reported_and_left(cli, home, path):
    (home / path).parent.mkdir(parents=True)
    (home / path).write_text("{")
    run = cli("deck")
    assert (run.status, f"{path} is damaged" in run.err, (home / path).read_text()) == (1, True, "{")
    assert recognize(played()).board["5"] == PLAYED["5"]
    assert (cli("deck", "--forget").status, (home / path).exists()) == (0, False)


def test_a_server_does_not_start_with_a_bad_deck(cli, file, monkeypatch):
    monkeypatch.setenv("PIXIES_DECK", str(file("deck.zip", b"PK")))
    run = cli("serve")
    assert (run.status, "PIXIES_DECK" in run.err) == (1, True)


def test_the_stored_samples_open(cli, home):
    stored = FIXTURES / "release-0.3" / "deck"
    shutil.copytree(stored / "learnt", home / "deck")
    assert (twin_questions(played())[1], cli("deck", "--json").lines[0]["known"]) == (["left2"], [*TWINS])
    assert len(cli("deck", "--undo", "--json").lines[0]["unnamed"]) == 1
    assert cli("deck", "--forget", stored / "deck.zip", "--json").lines[0]["known"] == [*TWINS]


@needs_shared
@pytest.mark.parametrize("known", [(), GIANTS], ids=["no deck", "a whole deck"])
def test_other_games_are_not_learnt_as_giants(cli, file, known):
    if known:
        cli("deck", file("deck.zip", zipped(deck_files(known))))
    photos = sorted((SHARED / "not-pixies").glob("*.jpg"))
    assert [error["input"] for error in cli("deck", *photos, "--json").lines[0]["errors"]] == [*map(str, photos)]
    assert len(naming().pictures) == len(known)


def test_fourteen_cards_that_are_mostly_bare_are_refused(cli, file):
    pixels, (width, height) = laid_out().copy(), CARD_WH
    for x, y in (corner_of(row, column) for row, cards in enumerate(ROWS) for column in range(len(cards))):
        pixels[y + 8 : y + height - 60, x + 8 : x + width - 8] = pixels[y + 100, x + 3]
    assert (cli("deck", file("cards.jpg", pixels)).status, naming().pictures) == (1, {})
