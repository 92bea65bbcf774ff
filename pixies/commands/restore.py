"""`pixies restore`."""

import shutil
import sys
import tempfile
from argparse import Namespace
from contextlib import ExitStack, closing
from pathlib import Path

from pixies.hosting import backup
from pixies.hosting.groups import link_to
from pixies.hosting.served_at import UNKNOWN_ADDRESS, public_address
from pixies.storage.files import home
from pixies.storage.housekeeping import tidy_up
from pixies.storage.unpacking import Archive
from pixies.words.terminal import say, warn
from scoring.errors import PixiesError


def run(args: Namespace) -> int:
    tidy_up(home())
    try:
        with ExitStack() as opened:
            if args.file == "-":
                shutil.copyfileobj(sys.stdin.buffer, piped := opened.enter_context(tempfile.TemporaryFile()))
            given = opened.enter_context(closing(Archive(piped if args.file == "-" else Path(args.file))))
            if args.group and args.group not in given.groups:
                raise PixiesError(f"The backup holds no group {args.group!r}; a group's id is the name of its folder.")
            if not given.groups and (origin := public_address(home())):
                return _as_group(given, origin)
            restored = backup.restore(home(), given, [args.group] if args.group else ["", *given.groups], args.replace)
    except OSError as error:
        raise PixiesError(f"{args.file} cannot be unpacked ({error.strerror}).") from None
    for problem in restored.problems:
        warn(problem)
    warn(f"{'The rest of ' * bool(restored.problems)}{home()} is restored.")
    for group, secret in restored.new_links.items():
        warn(f"The link of the group {group} was lost. This new one lets its players in:")
        say(link_to(public_address(home()) or UNKNOWN_ADDRESS, secret))
    if restored.kept:
        warn(f"What it held before is in {restored.kept}; delete that once all is well.")
    return int(bool(restored.problems))


def _as_group(given: Archive, origin: str) -> int:
    if invitation := backup.restore_as_group(home(), given):
        warn("It is restored, as a new group. This link lets its players in:")
        say(link_to(origin, invitation))
    else:
        warn("The archive holds no game and no group, so nothing was changed.")
    return 0
