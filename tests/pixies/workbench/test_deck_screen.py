from scoring.cards import GIANTS
from scoring.names import card_name
from tests.decks import TWINS, answer_all, naming, photo_of
from tests.pixies.workbench.bench import Bench


def test_the_giants_are_learnt_corrected_and_forgotten():
    bench = Bench("my_deck").drop({"giants.jpg": photo_of(), "notes.txt": b"text"})
    assert bench.said("error")[0].startswith("notes.txt: ")
    assert answer_all(lambda _picture, giant: bench.click(card_name(giant).capitalize().replace("giant", "Giant"))) == 9
    assert bench.title == "Giants: 14 of 14 known"
    first, second = (naming().known[twin] for twin in TWINS)
    bench.run(bench.widget("menu_button", f"rename-{first.id}").click(TWINS[1]))
    assert naming().known[TWINS[0]].id == second.id
    bench.click("Undo")
    assert (naming().known[TWINS[0]], len(naming().known)) == (first, len(GIANTS))
    bench.click("Forget the deck")
    assert not naming().pictures
