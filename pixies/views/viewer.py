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
    #: Goes before the address of each picture and file, for a page that does not lie beside them.
    base: str
