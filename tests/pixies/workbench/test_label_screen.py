import io
import json
import os
import re
import subprocess

import pytest
from PIL import Image
from starlette.testclient import TestClient

from benchmarks.datasets import labelled_photos
from benchmarks.rig.visitor import Visitor
from pixies import board_from_dict, board_to_dict, load_board
from pixies.hosting.lan import Phones
from pixies.hosting.private_gate import OWNERS_HEADER
from pixies.measuring import datasets
from pixies.measuring.drafts import Draft
from pixies.page.app import phone_page
from tests.helpers import ROOT, photo_bytes, table_photo, write_board
from tests.pixies.page.routes.playing import button
from tests.pixies.stored import lessons, singles
from tests.pixies.workbench.bench import LABEL, LOOK, TWIN, Bench, at_the_workbench

WRONG = LABEL.place("5", "facedown")


def put(folder, name, label=None):
    (folder / f"{name}.jpg").write_bytes(photo_bytes())
    if label:
        write_board(folder / f"{name}.json", label)
    return folder / f"{name}.json"


def done(bench):
    return bench.app.progress[0].proto.text.strip("*")


def test_the_most_doubtful_comes_first_and_the_work_goes_on_where_it_was_left(folder):
    unlabelled, wrong = put(folder, "a"), put(folder, "b", WRONG)
    Image.new("RGB", (900, 700), "tan").save(folder / "c.jpg")
    (folder / "d.jpg").write_bytes(photo_bytes()[:9000])
    bench = Bench("label", folder)
    assert (bench.title, done(bench)) == ("c.jpg", "0 of 3 done")
    assert bench.said("warning") == ["d.jpg: The photo is cut off or damaged; send or copy it again."]
    assert bench.click("It shows no tableau").title == "b.jpg"
    assert "Space 5: Red 5, 1 cross" in bench.said("info")[0]
    assert bench.click("Skip").button("Save the label").disabled
    bench.tap(TWIN).choose("8", "empty")

    reloaded = Bench("label")
    assert (reloaded.title, done(reloaded)) == ("a.jpg", "1 of 3 done")
    assert reloaded.click("Save the label").click("The label is right").said("success")
    assert (load_board(unlabelled), load_board(wrong)) == (LABEL.place("8", "empty"), WRONG)
    assert not (folder / "c.json").exists()
    assert (singles(), lessons()) == ([], [])


def test_a_label_is_replaced_only_after_saying_so_and_a_copy_is_kept(folder, home):
    label = put(folder, "a")
    label.write_text(earlier := json.dumps(board_to_dict(WRONG) | {"by": "me", "scored_as": {"round": 2}}))
    bench = Bench("label", folder).choose("5", LABEL["5"])
    assert bench.said("warning") == [
        "Saving replaces a.json, and keeps a copy.\n\n- Space 5: Facedown → **Red 5, 1 cross**"
    ]
    bench.click("Replace the label")
    assert json.loads(label.read_text()) == json.loads(earlier) | board_to_dict(LABEL)
    assert [copy.read_text() for copy in home.glob("labelling/replaced/*/a.json")] == [earlier]


def test_a_label_that_appears_meanwhile_is_left_alone(folder):
    label = put(folder, "a")
    bench = Bench("label", folder).tap(TWIN)
    write_board(label, WRONG)
    assert "changed meanwhile" in bench.click("Save the label").said("error")[0]
    assert load_board(label) == WRONG
    bench.click("Replace the label")
    assert load_board(label) == LABEL


def test_a_damaged_label_and_a_name_that_is_no_text(folder):
    label = put(folder, os.fsdecode(b"caf\xe9"))
    label.write_text("{")
    bench = Bench("label", folder)
    assert "caf?.json: This board or game file is cut off" in bench.said("warning")[0]
    bench.tap(TWIN).click("Replace the label")
    assert load_board(label) == LABEL


def test_a_table_opens_on_the_tableau_in_doubt(folder):
    jpeg, true = table_photo()
    (folder / "t.jpg").write_bytes(jpeg)
    space = next(space for space in true[2].faceup if space not in true[2].validated)
    wrong = [*true[:2], true[2].place(space, "empty"), true[3]]
    (folder / "t.json").write_text(json.dumps({"format": 1, "tableaux": [*map(board_to_dict, wrong)]}))
    bench = Bench("label", folder)
    assert bench.words.startswith("Tableau 3 Tableau 1 Tableau 2 Tableau 3 Tableau 4 Add a tableau")
    bench.choose(space, true[2][space]).click("Replace the label")
    assert [*map(board_from_dict, json.loads((folder / "t.json").read_text())["tableaux"])] == true


def test_an_example_is_corrected_with_its_board_and_can_be_removed(home):
    assert "no saved example yet" in Bench("label").said("markdown")[0]
    Bench().drop("mine.jpg", photo_bytes()).tap(TWIN).tap(LOOK).send("save_example", board=singles()[0].id)
    bench = Bench("label").choose("5", "facedown").click("Replace the label")
    assert [load_board(label) for label in home.glob("examples/*.json")] == [singles()[0].result.board] == [WRONG]
    (photo,) = home.glob("examples/*.jpg")
    bench.run(bench.app.menu_button("go-to").click(photo.name)).click("Remove this example")
    assert (list(home.glob("examples/*")), len(singles())) == ([], 1)


def test_a_folder_that_is_not_there(folder):
    assert Bench("label", f'"{folder}/no"').said("error")[0].startswith(f"{folder}/no: The folder cannot be read")


def test_a_draft_is_undone_and_redone_after_a_reload(folder):
    label = put(folder, "a")
    Bench("label", folder).tap(TWIN).choose("8", "facedown").choose("9", "facedown")
    Bench("label").tap("Undo").tap("Undo").tap("Redo").click("Save the label")
    assert load_board(label) == LABEL.place("8", "facedown")


def test_two_photos_of_one_name_are_named_and_a_label_in_capitals_is_taken(folder, cli):
    put(folder, "IMG_1", LABEL)
    (folder / "IMG_1.png").write_bytes(photo_bytes(90))
    put(folder, "b", WRONG).rename(folder / "b.JSON")
    bench = Bench("label", folder)
    assert "IMG_1.jpg and IMG_1.png would share the label IMG_1.json" in "".join(bench.said("warning"))
    bench.choose("5", LABEL["5"]).click("Replace the label")
    assert ([path.name for path in folder.glob("b.[jJ][sS]*")], load_board(folder / "b.JSON")) == (["b.JSON"], LABEL)
    run = cli("eval", folder, "--json")
    assert (run.status, run.lines[0]["measures"]["right_in_the_end"]["rate"]) == (1, 1 / 3)
    assert ["would share" in error for error in run.lines[0]["errors"]] == [True, True]


def test_no_label_is_saved_for_a_photo_that_is_gone(folder):
    label, _ = put(folder, "a"), put(folder, "b")
    bench = Bench("label", folder).tap(TWIN)
    (folder / "a.jpg").unlink()
    assert ("no longer there" in bench.click("Save the label").said("error")[0], label.exists()) == (True, False)


def test_a_photos_warnings_show(folder):
    Image.open(io.BytesIO(photo_bytes())).point(lambda level: level // 6).save(folder / "dark.jpg")
    assert any("The photo is dark" in said for said in Bench("label", folder).said("info"))


def test_its_link_measures_this_folder_and_it_adds_to_the_datasets(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(datasets, "DATASETS", tmp_path / "datasets")
    (tmp_path / "datasets").mkdir()
    put(tmp_path, "before", LABEL)
    put(folder, "a", LABEL)
    bench = Bench("measure", tmp_path).click("Measure")
    bench.run(bench.app.switch_page("screens/label.py"))
    bench.run(bench.app.radio("label-source").set_value("A folder"))
    bench.run(bench.app.text_input("label-folder").set_value(str(folder)))
    assert bench.click("Add to datasets").click("The label is right").click("Measure rec").title == "photos: 1 photo"
    assert [*map(load_board, tmp_path.glob("datasets/own/a-*.json"))] == [LABEL]


def test_a_finished_folder_is_added_at_once(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(datasets, "DATASETS", tmp_path / "datasets")
    (tmp_path / "datasets").mkdir()
    put(folder, "a", LABEL)
    put(folder, "b", WRONG)
    Image.new("RGB", (900, 700), "tan").save(folder / "c.jpg")
    bench = Bench("label", folder).click("It shows no tableau").click("The label is right").click("The label is right")
    bench.click("Add all 2 to datasets")
    assert [*map(load_board, sorted(tmp_path.glob("datasets/own/*.json")))] == [LABEL, WRONG]
    assert [photo.name[:2] for photo in labelled_photos(tmp_path / "datasets")] == ["a-", "b-"]


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_git_ignores_what_is_added():
    assert subprocess.run(["git", "check-ignore", "-q", datasets.DATASETS / "own/a.jpg"], cwd=ROOT).returncode == 0


def test_a_tap_that_comes_twice_is_done_once_and_one_that_comes_after_saving_is_refused(folder):
    label = put(folder, "a")
    bench = Bench("label", folder).tap(TWIN).choose("8", "facedown").choose("9", "facedown")
    undo, late = (button(bench.visitor, bench.address, name) for name in ("Undo", "Leave this tableau out"))
    for _ in range(2):
        bench.send(**undo, id="same")
    bench.click("Save the label")
    assert load_board(label) == LABEL.place("8", "facedown")
    assert "has changed meanwhile" in bench.visitor.send(**late).json()["error"]


def test_a_draft_and_its_pictures_are_the_owners_alone(folder, public):
    put(folder, "a")
    bench = Bench("label", folder)
    pictures = re.findall(r'src="(/drafts/[^"]*)"', bench.visitor.screen(bench.address))
    assert [bench.visitor.client.get(picture).status_code for picture in pictures] == [200] * (len(LABEL.contents) + 2)
    invited = TestClient(phone_page(None, phones=Phones("secret")), "http://192.0.2.1", client=("192.0.2.7", 1))
    invited.get("/?key=secret").raise_for_status()
    for other in (Visitor(invited), public()):
        other.client.headers[OWNERS_HEADER] = "yes"
        assert "Tableau" not in other.screen(bench.address)
        assert {other.client.get(picture).status_code for picture in pictures} == {404}
        assert other.send(**button(bench.visitor, bench.address, TWIN)).status_code == 404
    assert "provisional" in bench.words


def test_no_file_is_a_draft_unless_label_has_read_it(folder, home):
    put(folder, "a")
    key, visitor = Draft(home, folder / "a.jpg", None).key, at_the_workbench()
    assert {visitor.client.get(f"/drafts/{tried}/whole.jpg").status_code for tried in (key, "zz", "00")} == {400}
