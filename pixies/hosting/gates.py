"""Chooses the gate for a way of serving."""

import os
from urllib.parse import urlsplit

from starlette.middleware import Middleware

from pixies.hosting.admission import Admission
from pixies.hosting.group_admission import Site
from pixies.hosting.groups import Groups
from pixies.hosting.lan import Phones
from pixies.hosting.limits import Limits
from pixies.hosting.private_gate import PrivateGate
from pixies.hosting.public_gate import PublicGate
from pixies.hosting.public_url import origin_of
from pixies.storage.files import home
from pixies.storage.folder import data_folder
from scoring.errors import PixiesError


def public_site(url: str | None) -> Site | None:
    """Gives the site for this address, or else for `PIXIES_PUBLIC_URL`. It gives None if neither is set."""
    url, source_url = url or os.environ.get("PIXIES_PUBLIC_URL"), os.environ.get("PIXIES_SOURCE_URL") or None
    if url and source_url and urlsplit(source_url).scheme not in ("http", "https"):
        raise PixiesError(f"PIXIES_SOURCE_URL must start with https://, not {source_url!r}.")
    return Site(origin_of(url), source_url, Groups(home()), Limits()) if url else None


def gate_for(site: Site | None, phones: Phones) -> Middleware:
    if site:
        return Middleware(PublicGate, site=site)
    return Middleware(PrivateGate, admission=Admission(data_folder(home()), phones), secret=phones.secret)
