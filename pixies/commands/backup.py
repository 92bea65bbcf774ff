"""`pixies backup`."""

import os
import sys
from argparse import Namespace
from contextlib import nullcontext, suppress
from pathlib import Path
from stat import S_ISREG

from pixies.hosting.backup import back_up
from pixies.storage.files import home, not_saved, writing_safely
from pixies.storage.leftovers import clear_leftovers
from pixies.words.terminal import warn
from scoring.errors import PixiesError


def run(args: Namespace) -> int:
    if not home().is_dir():
        raise PixiesError(f"There is nothing to back up, as {home()} does not exist; PIXIES_HOME names the folder.")
    is_piped = args.file == "-"
    if is_piped and sys.stdout.isatty():
        raise PixiesError("A backup cannot go to a terminal; name a file, or give docker compose exec its -T.")
    clear_leftovers(Path(args.file).parent, subfolders=())
    try:
        # It holds every group's link.
        with nullcontext(sys.stdout.buffer) if is_piped else writing_safely(Path(args.file), is_private=True) as target:
            if sys.platform != "win32" and S_ISREG(os.fstat(target.fileno()).st_mode):
                with suppress(OSError):  # a shell makes the file that it redirects to
                    os.fchmod(target.fileno(), 0o600)
            problems = back_up(home(), target)
    except OSError as error:
        raise not_saved(Path(args.file), error.strerror) from None
    for problem in problems:
        warn(problem)
    warn(f"{home()} is backed up.")
    return int(bool(problems))
