"""`pixies site`: writes the phone page as static files."""

from argparse import Namespace

from pixies.offline.building.folder import earlier_site, write_site
from pixies.offline.building.site import site_files
from pixies.page import shell
from pixies.words.terminal import say


def run(args: Namespace) -> int:
    earlier_site(args.folder)  # a wrong folder is refused before the downloads
    files = site_files(shell.FILES, args.models and args.models.resolve())
    write_site(args.folder, files)
    size = sum(map(len, files.values())) / 1e6
    say(f"The site is in {args.folder} ({size:.0f} MB). Put it on any static host that has HTTPS.")
    return 0
