"""Who a screen is drawn for."""

from dataclasses import dataclass
from datetime import timezone

from pixies.words.translator import Translator


@dataclass(frozen=True)
class Viewer:
    #: The phone and its tab, as the journal names them.
    author: str
    say: Translator
    zone: timezone
    #: The prefix for the addresses of pictures and files. The workbench needs one, as it has a path of its own.
    base: str

    def picture(self, path: str) -> str:
        """Gives the address of the picture that the scorer serves under this path."""
        return self.base + path
