"""The secret in the `--lan` link."""

import re
import secrets
from contextlib import suppress

from pixies.storage.files import home, write_safely


def lan_secret() -> str:
    """The secret is kept between runs, so that phones get back in after a restart. Delete the file for a new one."""
    path = home() / "lan-secret"
    with suppress(OSError, ValueError):
        if re.fullmatch(r"[0-9a-f]{32}", kept := path.read_text().strip()):
            return kept
    secret = secrets.token_hex(16)
    write_safely(path, secret.encode())
    return secret
