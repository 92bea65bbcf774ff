"""The one app: the phone page, and beside it the workbench unless the server is public."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from pixies.hosting import limits
from pixies.hosting.group_admission import Site
from pixies.hosting.lan import Phones
from pixies.hosting.private_gate import PrivateGate, is_owners
from pixies.hosting.served_at import note_address
from pixies.page.app import phone_page
from pixies.page.news_route import letting_the_server_stop
from pixies.page.shell import ASSETS, ICON
from pixies.service.reading_process import reading_process
from pixies.storage.files import home
from pixies.storage.housekeeping import tidy_up


def both_pages(
    site: Site | None,
    started: Callable[[], None],
    models: Path | None = None,
    phones: Phones = Phones(),
    opens_the_workbench: bool = False,
) -> dict[str, Any]:
    """Gives the arguments for `Starlette`, which `streamlit run` must find spelt out in `app.py`.

    With a `site`, the server is public.
    """
    base, page = phones.base, phone_page(site, models, phones)
    routes: list[BaseRoute] = []
    workbench = None
    if not site:
        from pixies.workbench.app import workbench_app  # a public server never loads Streamlit

        workbench = workbench_app(models, phones, ICON, ASSETS)
        # Streamlit puts the base path before its own routes once more.
        front_door = f"{base}workbench{base}"
        routes += [
            Route(f"{base}workbench", lambda request: RedirectResponse(request.url.replace(path=front_door))),
            Mount(f"{base}workbench", workbench, middleware=[Middleware(PrivateGate, secret=phones.secret)]),
        ]
        if opens_the_workbench:
            page.user_middleware.append(Middleware(_ToTheWorkbench, base=base, front_door=front_door))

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

    return {"routes": [*routes, Mount("", page)], "lifespan": lifespan}


class _ToTheWorkbench:
    """Sends the owner there from a bare address. It stands behind the gate."""

    def __init__(self, app: ASGIApp, base: str, front_door: str) -> None:
        self._app, self._base, self._front_door = app, base, front_door

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_bare = scope["type"] == "http" and (scope["path"], scope["query_string"]) == (self._base, b"")
        goes_on = is_bare and is_owners(HTTPConnection(scope))
        await (RedirectResponse(self._front_door) if goes_on else self._app)(scope, receive, send)


async def _sweep_hourly(site: Site) -> None:
    await asyncio.to_thread(site.groups.finish_deleting)
    while True:
        await asyncio.to_thread(site.groups.sweep)
        await asyncio.sleep(limits.HOUR)
