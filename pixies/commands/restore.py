"""`pixies restore`."""

import os
import shutil
import sys
import tempfile
from argparse import Namespace
from contextlib import ExitStack, closing
from pathlib import Path

from pixies.hosting import backup
from pixies.storage.files import home
from pixies.storage.unpacking import Archive
from scoring.errors import PixiesError


def run(args: Namespace) -> int:
    try:
        with ExitStack() as opened:
            if args.file == "-":
                shutil.copyfileobj(sys.stdin.buffer, piped := opened.enter_context(tempfile.TemporaryFile()))
            given = opened.enter_context(closing(Archive(piped if args.file == "-" else Path(args.file))))
            kept, problems = backup.restore(home(), given, _chosen(given, args.group), args.replace)
    except OSError as error:
        raise PixiesError(f"{args.file} cannot be unpacked ({error.strerror}).") from None
    for problem in problems:
        print(problem, file=sys.stderr)
    print(f"{'The rest of ' * bool(problems)}{home()} is restored.", file=sys.stderr)
    if kept:
        print(f"What it held before is in {kept}; delete that once all is well.", file=sys.stderr)
    return int(bool(problems))


def _chosen(given: Archive, group: str | None) -> list[str]:
    groups = backup.groups_in(given)
    if group and group not in groups:
        raise PixiesError(f"The backup holds no group {group!r}; a group's id is the name of its folder.")
    if not groups and os.environ.get("PIXIES_PUBLIC_URL"):
        raise PixiesError("This archive holds no group of a server. Load it under Groups, with Restore an archive.")
    return [group] if group else ["", *groups]
