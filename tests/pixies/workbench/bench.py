"""A tab of the workbench with no browser: Streamlit's `AppTest`, and a visitor in the component's place."""

import html
import json
import re
from urllib.parse import parse_qsl, urlencode

from streamlit.testing.v1 import AppTest

from benchmarks.rig.visitor import Visitor, owners_client
from pixies import load_board
from pixies.page.app import phone_page
from pixies.page.shell import ASSETS, ICON
from pixies.workbench.app import SCRIPT
from tests.helpers import SAMPLE_LABEL
from tests.pixies.page.routes.playing import button, words

LABEL = load_board(SAMPLE_LABEL)
TWIN = "Red Giant, 4 per card with no spiral in its column"
LOOK = "The board is right"
UNANSWERED = LABEL.place("top2", "giant-column-red-validated")


def shown(markdown):
    return re.sub(r"\\(.)", r"\1", markdown).replace("\N{ZERO WIDTH SPACE}", "")


def at_the_workbench():
    visitor = Visitor(owners_client(phone_page(None)))
    visitor.client.headers["Pixies-Workbench"] = "1"
    return visitor


class Bench:
    def __init__(self, screen="score", folder=None, **address):
        self.app, self.visitor = AppTest.from_file(SCRIPT, default_timeout=120), at_the_workbench()
        self.app.secrets["pixies"] = {"models": "", "phones": {}, "icon": str(ICON), "assets": ASSETS}
        self.app.query_params.update(address)
        self.carried_out = set()
        self.run()
        if screen != "score":
            self.run(self.app.switch_page(f"screens/{screen}.py"))
        if folder:
            self.run(self.app.radio(f"{screen}-source").set_value("A folder"))
            self.run(self.app.text_input(f"{screen}-folder").set_value(str(folder)))

    def run(self, _changed=None):
        self.app.run()
        assert [(error.message, error.stack_trace) for error in self.app.exception] == []
        if (asked := self._data().get("askedFor")) and asked["id"] not in self.carried_out:
            self.carried_out.add(asked["id"])
            if (address := dict(parse_qsl(asked["address"].partition("?")[2]))) != self._data()["address"]:
                self.app.query_params = address
                self.run()
        return self

    def _data(self):
        return next((json.loads(component.proto.json) for component in self.app.get("bidi_component")), {})

    def button(self, label):
        """One of Streamlit's own."""
        return next(button for button in self.app.button if shown(button.label).startswith(label))

    def click(self, label):
        assert not self.button(label).disabled
        return self.run(self.button(label).click())

    def said(self, kind):
        return [shown(element.value) for element in self.app.get(kind)]

    @property
    def title(self):
        return self.said("subheader")[0]

    @property
    def address(self):
        """That of the screen which the component shows."""
        return "?" + urlencode(self._data()["defaults"] | self._data()["address"])

    @property
    def words(self):
        return words(self.visitor, self.address)

    def send(self, action, body=b"", **arguments):
        """Follows where it leads."""
        reply = self.visitor.send(action, body, **arguments).raise_for_status().json()
        if reply["go"]:
            self.app.query_params = dict(parse_qsl(reply["go"].removeprefix("?")))
        return self.run()

    def tap(self, label):
        """One of the views' buttons."""
        return self.send(**button(self.visitor, self.address, label))

    def choose(self, space, content):
        picker = self.visitor.screen(f"{self.address}&pick={space}").partition('class="choices')[2]
        taps = (json.loads(html.unescape(tap)) for tap in re.findall(r'data-action="([^"]*)"', picker))
        return self.send("set_card", **next(tap for tap in taps if tap["arguments"]["content"] == content)["arguments"])

    def drop(self, name, content):
        tap = json.loads(html.unescape(re.search(r'data-drop="([^"]*)"', self.visitor.screen(self.address))[1]))
        return self.send(tap["action"], content, name=name, **tap["arguments"])
