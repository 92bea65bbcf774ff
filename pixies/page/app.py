"""Puts the phone page together: its gate and its routes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route

from pixies.hosting.gates import gate_for
from pixies.hosting.group_admission import Site
from pixies.hosting.lan import Phones
from pixies.page import downloads, draft_routes, picture_routes, shell
from pixies.page.change_route import ChangeRoute
from pixies.page.health_route import health
from pixies.page.news_route import wait_for_news
from pixies.page.own_replies import OwnReplies, failed
from pixies.page.screen_route import screen
from pixies.page.visitor import explained
from scoring.errors import PixiesError

_GZIP_LEVEL = 6


def phone_page(
    site: Site | None,
    models: Path | None = None,
    phones: Phones = Phones(),
) -> Starlette:
    """With a `site`, the server is public."""
    pages: dict[str, Callable[..., Any]] = {
        # The service worker keeps the second, which leaves a public server's cookie alone.
        **dict.fromkeys(("", shell.KEPT_PAGE), shell.index),
        "assets/{version}/{name:path}": shell.asset,
        "manifest.webmanifest": shell.manifest,
        # Hosts of Streamlit apps ask for the second.
        **dict.fromkeys(("health", "_stcore/health"), partial(health, models)),
        "service-worker.js": shell.service_worker,
        "api/screen": partial(screen, models),
        "api/news": wait_for_news,
        **picture_routes.ROUTES,
        **downloads.ROUTES,
        **draft_routes.picture_routes(models),
    }
    base = phones.base
    routes = [Route(base + path, endpoint) for path, endpoint in pages.items()]
    return Starlette(
        routes=[*routes, Route(f"{base}api/change", ChangeRoute(models).answer, methods=["POST"])],
        middleware=[
            Middleware(OwnReplies),
            gate_for(site, phones),
            Middleware(GZipMiddleware, compresslevel=_GZIP_LEVEL),
        ],
        exception_handlers={PixiesError: explained, 500: failed},
    )
