import shutil

import pytest

from pixies.measuring.verdict import TITLES
from tests.helpers import FIXTURES, SAMPLE, write_board
from tests.pixies.workbench.bench import LABEL, Bench, shown


@pytest.fixture(autouse=True)
def labelled(folder):
    for name, label in (("right", LABEL), ("wrong", LABEL.place("5", "blue-5"))):
        shutil.copy(SAMPLE, folder / f"{name}.jpg")
        write_board(folder / f"{name}.json", label)


def test_the_measures_are_the_commands_and_a_failure_is_a_click_from_its_label(cli, folder):
    shutil.copy(SAMPLE, folder / "damaged.jpg")
    (folder / "damaged.json").write_text("{")
    command, bench = cli("eval", folder, "--json"), Bench("measure", folder).click("Measure")
    measures, confused, expected, read = (table.value.values.tolist() for table in bench.app.table)
    assert {title: counts.partition(" ")[2] for title, counts in measures} == {
        TITLES[name]: f"({measure['count']} / {measure['out_of']})"
        for name, measure in command.lines[0]["measures"].items()
        if measure["out_of"]
    }
    assert bench.said("error") == command.err.splitlines()
    assert confused == [["Blue 5", "Red 5, 1 cross", 1]]
    assert (expected[2][2], read[2][2]) == (":green-background[**Blue 5**]", ":red-background[**Red 5, 1 cross**]")

    assert bench.click("Mend its label").title == "wrong.jpg"
    bench.app.switch_page("screens/label.py")  # `AppTest` does not follow the script's own switch
    bench.choose("5", LABEL["5"]).click("Replace the label")
    assert Bench("measure").said("subheader")[-1] == "Failures: 1"


def test_two_folders_of_models(folder):
    bench = Bench("measure", folder)
    bench.app.text_input("measure-other").set_value(str(folder))
    assert "detector.onnx is missing" in bench.click("Measure").said("error")[0]
    bench.app.text_input("measure-other").set_value(str(FIXTURES / "release-0.2" / "models"))
    measures = bench.click("Measure").app.table[0].value.set_index("The measure")
    assert [*map(shown, measures.columns)] == ["Shipped models", "models"]
    assert [*measures.loc["Exact boards"]] == ["**50.0%** (1 / 2)"] * 2


def test_with_no_example_it_says_so():
    assert "no saved example yet" in Bench("measure").click("Measure").said("error")[0]


def test_a_label_that_cannot_be_read_is_counted_named_and_offered_for_mending(folder):
    (folder / "wrong.json").write_text("{")
    bench = Bench("measure", folder).click("Measure")
    assert (bench.app.metric[0].value, "wrong.json" in bench.said("error")[0]) == ("50.0%", True)
    assert (bench.app.metric[3].label, bench.app.metric[3].value) == ("Silently wrong boards", "0.0%")
    assert bench.click("Mend its label").title == "wrong.jpg"


def test_mending_a_photo_that_shares_its_label_opens_that_photo(folder):
    shutil.copy(SAMPLE, folder / "wrong.png")
    bench = Bench("measure", folder).click("Measure").click("Mend its label")
    assert (bench.title, "would share the label wrong.json" in bench.said("warning")[0]) == ("wrong.jpg", True)
    bench.app.switch_page("screens/label.py")
    assert bench.click("Go on with the others").title == "right.jpg"
