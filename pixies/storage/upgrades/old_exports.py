"""Makes up for what the game exports of earlier releases allowed or left out."""

from msgspec.structs import replace

from pixies.play.facts import Dismissed, Fact, Written
from scoring.checks import check_tableau
from scoring.game import MAX_NAME_LENGTH
from scoring.typed_names import as_seen, tidy_name


def told_apart(names: list[str]) -> dict[str, str]:
    """Release 0.2 took names that look alike or look blank. Each such name gets its seat's number."""
    called: dict[str, str] = {}
    for number, name in enumerate(names, 1):
        is_alike = any(as_seen(name) == as_seen(other) and name.casefold() != other.casefold() for other in called)
        is_blank = name.strip() and not tidy_name(name)
        called[name] = tidy_name(f"{name[: MAX_NAME_LENGTH - 2]} {number}" if is_alike or is_blank else name)
    return called


def with_its_doubt(written: Written, is_provisional: bool) -> list[Fact]:
    """Gives the facts of a board whose export says whether it was provisional, but lists no warnings."""
    if not is_provisional:  # whatever it was warned of had been dismissed
        return [written, *(Dismissed(notice.code) for notice in check_tableau(written.board))]
    return [written if written.questions or written.unseen else replace(written, warnings={"unchecked": ()})]
