"""`pixies backup`."""

import sys
from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path

from pixies.hosting.backup import back_up
from pixies.storage.files import home, not_saved, writing_safely
from scoring.errors import PixiesError


def run(args: Namespace) -> int:
    if not home().is_dir():
        raise PixiesError(f"There is nothing to back up, as {home()} does not exist; PIXIES_HOME names the folder.")
    is_piped = args.file == "-"
    if is_piped and sys.stdout.isatty():
        raise PixiesError("A backup cannot go to a terminal; name a file, or give docker compose exec its -T.")
    try:
        # It holds every group's link.
        with nullcontext(sys.stdout.buffer) if is_piped else writing_safely(Path(args.file), 0o600) as target:
            problems = back_up(home(), target)
    except OSError as error:
        raise not_saved(Path(args.file), error.strerror) from None
    for problem in problems:
        print(f"Copied as it is: {problem}", file=sys.stderr)
    print(f"{home()} is backed up.", file=sys.stderr)
    return int(bool(problems))
