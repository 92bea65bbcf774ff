"""A tab of the workbench, in Streamlit's `AppTest`."""

import re

from streamlit.testing.v1 import AppTest

from pixies import load_board
from pixies.page.shell import ICON
from pixies.workbench.app import SCRIPT
from tests.helpers import SAMPLE_LABEL

LABEL = load_board(SAMPLE_LABEL)
TWIN = "Red Giant, 4 per card with no spiral"
LOOK = "The board is right"
UNANSWERED = LABEL.place("top2", "giant-column-red-validated")


def shown(markdown):
    return re.sub(r"\\(.)", r"\1", markdown).replace("\N{ZERO WIDTH SPACE}", "")


class Bench:
    def __init__(self, screen="score", folder=None, **address):
        self.app = AppTest.from_file(SCRIPT, default_timeout=120)
        self.app.secrets["pixies"] = {"models": "", "phones": {}, "icon": str(ICON)}
        self.app.query_params.update(address)
        self.run()
        if screen != "score":
            self.run(self.app.switch_page(f"screens/{screen}.py"))
        if folder:
            self.run(self.app.radio(f"{screen}-source").set_value("A folder"))
            self.run(self.app.text_input(f"{screen}-folder").set_value(str(folder)))

    def run(self, _changed=None):
        self.app.run()
        assert [(error.message, error.stack_trace) for error in self.app.exception] == []
        return self

    def widget(self, kind, key):
        """By its key's start and end, as in "card-*-5"."""
        start, _, end = key.partition("*")
        return next(own for own in self.app.get(kind) if (own.key or "").startswith(start) and own.key.endswith(end))

    def button(self, label):
        return next(button for button in self.app.button if shown(button.label).startswith(label))

    def click(self, label):
        assert not self.button(label).disabled
        return self.run(self.button(label).click())

    def drop(self, files):
        self.app.file_uploader[0].set_value([(name, data, "image/jpeg") for name, data in files.items()])
        return self.run()

    def choose(self, space, content):
        return self.run(self.widget("menu_button", f"card-*-{space}").click(content))

    def tick(self, space, validated=True):
        return self.run(self.widget("checkbox", f"stack-*-{space}").set_value(validated))

    def said(self, kind):
        return [shown(element.value) for element in self.app.get(kind)]

    @property
    def title(self):
        return self.said("subheader")[0]

    @property
    def total(self):
        """With "?" while it is provisional."""
        (total,) = [text for text in self.said("subheader") if text.startswith("Total ")]
        return total.split()[1] + "?" * ("provisional" in total)
