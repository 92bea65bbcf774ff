"""The one app: the phone page, and beside it the workbench unless the server is public."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.responses import RedirectResponse
from starlette.routing import BaseRoute, Mount, Route

from pixies.hosting import limits
from pixies.hosting.group_admission import Site
from pixies.hosting.private_gate import PrivateGate
from pixies.hosting.served_at import note_address
from pixies.page.app import phone_page
from pixies.page.news_route import letting_the_server_stop
from pixies.page.shell import ICON
from pixies.service.reading_process import reading_process
from pixies.storage.files import home
from pixies.storage.housekeeping import tidy_up


def both_pages(
    site: Site | None,
    started: Callable[[], None],
    models: Path | None = None,
    secret: str | None = None,
    invite_link: Callable[[], str | None] = lambda: None,
    base_path: str = "",
) -> dict[str, Any]:
    """For `Starlette`, which `streamlit run` must find spelt out in `app.py`. With a `site`, the server is public."""
    base = "/".join(("", *filter(None, base_path.split("/")), ""))
    routes: list[BaseRoute] = []
    workbench = None
    if not site:
        from pixies.workbench.app import workbench_app  # a public server never loads Streamlit

        workbench = workbench_app(models, base, ICON)
        # Streamlit puts the base path before its own routes once more.
        front_door = f"{base}workbench{base}"
        routes += [
            Route(f"{base}workbench", lambda request: RedirectResponse(request.url.replace(path=front_door))),
            Mount(f"{base}workbench", workbench, middleware=[Middleware(PrivateGate)]),
        ]

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        async with AsyncExitStack() as running:
            tidy_up(home())
            note_address(home(), site.origin if site else None)
            reading_process(models).worker.start()  # so that the first photo is quick
            running.callback(reading_process(models).worker.close)
            if workbench:
                await running.enter_async_context(workbench.lifespan()(app))
            running.enter_context(letting_the_server_stop())
            if site:
                running.callback(asyncio.create_task(_sweep_hourly(site)).cancel)
            started()
            yield

    return {"routes": [*routes, Mount("", phone_page(site, models, secret, invite_link, base))], "lifespan": lifespan}


async def _sweep_hourly(site: Site) -> None:
    while True:
        await asyncio.to_thread(site.groups.sweep)
        await asyncio.sleep(limits.HOUR)
