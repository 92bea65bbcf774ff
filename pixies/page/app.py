"""Puts the app together: the gate, the routes, and what runs beside them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from pixies.hosting import limits
from pixies.hosting.gates import gate_for
from pixies.hosting.group_admission import Site
from pixies.page import downloads, frame, picture_routes
from pixies.page.change_route import ChangeRoute
from pixies.page.screen_route import screen
from pixies.page.visitor import explained
from pixies.service.reading_process import reading_process
from scoring.errors import PixiesError

_GZIP_LEVEL = 6


def app_options(
    site: Site | None,
    models: Path | None = None,
    secret: str | None = None,
    invite_link: Callable[[], str | None] = lambda: None,
    started: Callable[[], None] = lambda: None,
    base_path: str = "",
) -> dict[str, Any]:
    """For `st.App`, which `streamlit run` must find spelt out in `app.py`. With a `site`, the server is public."""

    @asynccontextmanager
    async def lifespan(_app: st.App) -> AsyncIterator[None]:
        reading_process(models)  # so that the first photo is quick
        sweeper = site and asyncio.create_task(_sweep_daily(site))
        started()
        yield
        if sweeper:
            sweeper.cancel()

    pages: dict[str, Callable[..., Any]] = {
        "": frame.index,
        "assets/{version}/{name:path}": frame.asset,
        "manifest.webmanifest": frame.manifest,
        "health": lambda _request: PlainTextResponse("ok"),
        "api/screen": screen,
        **picture_routes.ROUTES,
        **downloads.ROUTES,
    }
    base = "/".join(("", *filter(None, base_path.split("/")), ""))
    routes = [Route(base + path, endpoint) for path, endpoint in pages.items()]
    return {
        "routes": [*routes, Route(f"{base}api/change", ChangeRoute(models).answer, methods=["POST"])],
        # Streamlit leaves its own bundle uncompressed.
        "middleware": [gate_for(site, secret, invite_link), Middleware(GZipMiddleware, compresslevel=_GZIP_LEVEL)],
        "exception_handlers": {PixiesError: explained},
        "lifespan": lifespan,
    }


async def _sweep_daily(site: Site) -> None:
    while True:
        await asyncio.to_thread(site.groups.sweep)
        await asyncio.sleep(limits.DAY)
