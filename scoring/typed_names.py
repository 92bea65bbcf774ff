"""Names as people type them: two that look the same must be the same."""

import re
import unicodedata

#: These shape an emoji, or the letters of a script such as Persian. After anything else they only hide.
_SHAPING = "\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef"
_IDLE_SHAPING = re.compile(f"(?<![^\\s\0-\u05ff\u1e00-\u1fff])[{_SHAPING}]+(?!\u20e3)|[\u200c\u200d]+(?!\\S)")
#: Letters and marks that draw nothing.
_BLANKS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"
#: This is far more than a name or a link may have. Tidying a longer run of accents would take seconds.
_MOST_LETTERS = 2000


def tidy_name(name: str) -> str:
    """Gives the same name however a keyboard composes its accents.

    Invisible characters go, unless they shape others.
    """
    seen = "".join(filter(_counts, name[:_MOST_LETTERS]))
    return " ".join(unicodedata.normalize("NFC", _IDLE_SHAPING.sub("", seen)).split())


def _counts(letter: str) -> bool:
    is_unseen = unicodedata.category(letter) in ("Cc", "Cf", "Cs") or letter in _BLANKS
    return not is_unseen or letter.isspace() or bool(re.match(f"[{_SHAPING}]", letter))


def as_seen(name: str) -> str:
    """Gives a form that is only for comparing names."""
    return unicodedata.normalize("NFKC", tidy_name(re.sub(f"[{_SHAPING}]", "", name))).casefold()
