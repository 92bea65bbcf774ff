import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.helpers import ROOT, SAMPLE, board, sample_image, write_board


@pytest.fixture
def board_file(tmp_path):
    return write_board(tmp_path / "board.json", board("red-1-s3*", "red-4", facedown="2356789"))


def test_the_json_line(cli, board_file):
    (line,) = cli("score", board_file, "--json", "--round", 3, "--flower-power").lines
    assert " ".join(line) == "input round flower_power board score explanation questions unseen final warnings center"
    assert (line["round"], line["flower_power"], line["score"]["total"]) == (3, True, 1 + 3 + 8 + 35)
    assert line["board"] == json.loads(board_file.read_text())
    assert line["explanation"]["zone"] == {"color": "red", "spaces": ["1", "4"]}


def test_the_text_for_a_person(cli, board_file):
    run = cli("score", board_file)
    assert (run.status, run.err) == (0, "")
    assert "red-1-s3 *" in run.out
    assert ["Total", "8"] in [line.split() for line in run.out.splitlines()]
    assert "Warning: Scored without Flower Power" in run.out


def test_a_photo_is_known_by_its_content(cli, tmp_path):
    names = ["Zoé à table.JPG", "b.png", "c", "d.json"]
    for name in names:
        shutil.copy(SAMPLE, tmp_path / name)
    (tmp_path / "notes.txt").write_text("not for scoring")
    (tmp_path / "inner").mkdir()
    shutil.copy(SAMPLE, tmp_path / "inner")
    lines = cli("score", tmp_path, "--json").lines
    assert [line["input"] for line in lines] == [str(tmp_path / name) for name in names]
    assert len({json.dumps(line["board"]) for line in lines}) == 1


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.jpg", lambda path: path.write_text("hello"), "not a photo"),
        ("a.jpg", lambda path: Image.new("RGB", (900, 700), "tan").save(path), "No Pixies cards in play"),
        ("a.json", lambda path: path.write_text('{"grid": '), "not valid JSON"),
        ("a.jpg", lambda path: None, "cannot be read"),
        ("a", lambda path: path.mkdir(), "holds no photos"),
    ],
)
def test_a_bad_input_gets_one_sentence_and_the_rest_are_scored(cli, tmp_path, board_file, name, make, cause):
    make(tmp_path / name)
    run = cli("score", tmp_path / name)
    assert (run.status, run.out, run.err.count("\n"), run.err.count(str(tmp_path))) == (1, "", 1, 1)
    assert cause in run.err
    run = cli("score", "--json", tmp_path / name, board_file)
    assert (run.status, list(run.lines[0]), run.lines[1]["score"]["total"]) == (1, ["input", "error"], 8)


@pytest.mark.parametrize("arguments", [(), ("score",), ("score", "a", "--round", "4"), ("serve", "--port", "0")])
def test_wrong_usage(cli, arguments):
    assert cli(*arguments).status == 2


def test_a_board_file_says_how_it_is_scored_unless_a_flag_does(cli, board_file):
    board_file.write_text(
        json.dumps({**json.loads(board_file.read_text()), "scored_as": {"round": 3, "flower_power": True}})
    )
    for flags, expected in (((), (3, True)), (("--round", 1, "--no-flower-power"), (1, False))):
        (line,) = cli("score", board_file, "--json", *flags).lines
        assert (line["round"], line["flower_power"]) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("flags", [[], ["--json"], ["--help"]])
def test_output_that_cannot_be_written(board_file, flags):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "pixies", "score", board_file, *flags]
        run = subprocess.run(command, cwd=ROOT, stdout=full, stderr=subprocess.PIPE, text=True, env={"PATH": ""})
    assert (run.returncode, run.stderr) == (1, "The output could not be written (No space left on device).\n")


def test_scoring_a_photo_leaves_nothing_in_the_users_folders(tmp_path):
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "TMPDIR"), str(tmp_path))
    subprocess.run([sys.executable, "-m", "pixies", "score", SAMPLE], cwd=ROOT, env=folders, check=True)
    assert list(tmp_path.iterdir()) == []


def test_annotate_keeps_photos_of_one_name_apart(cli, tmp_path):
    assert cli("score", SAMPLE, SAMPLE, "--annotate", tmp_path / "out").status == 0
    written = sorted((tmp_path / "out").iterdir())
    assert [path.name for path in written] == ["sample-2.annotated.jpg", "sample.annotated.jpg"]
    assert Image.open(written[0]).size == sample_image().size


@pytest.mark.parametrize(
    ("is_photo", "unwanted"), [(False, {"onnxruntime", "streamlit", "cv2", "numpy"}), (True, {"torch", "streamlit"})]
)
def test_only_what_is_needed_is_loaded(board_file, is_photo, unwanted):
    code = "import sys; from pixies.commands.main import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", code, "score", SAMPLE if is_photo else board_file]
    words = set(subprocess.check_output(command, cwd=ROOT, text=True).split())
    assert "Total" in words
    assert not unwanted & words


@pytest.mark.skipif(sys.platform == "win32", reason="its file names hold no control character")
@pytest.mark.parametrize("command", [["score"], ["score", "--table"], ["eval"], ["deck"], ["restore"], ["serve"]])
def test_escape_codes_in_a_name_are_printed_as_text(cli, tmp_path, command):
    (folder := tmp_path / "a\x1b]0;b\x07\x9b2J\r\nc\u202e").mkdir()
    (folder / "torn.jpg").write_bytes(b"torn")
    shutil.copy(SAMPLE, folder)
    run = cli(*command, folder)
    assert r"a\x1b]0;b\x07\x9b2J\r\nc\u202e" in run.out + run.err
    assert "\nc" not in run.out + run.err
    assert (run.out + run.err).replace("\n", "").isprintable()
