"""Renders the views for a visitor, together with the phone page's own templates."""

from datetime import timedelta
from typing import Any

from pixies.hosting.limits import DAYS_KEPT
from pixies.page.visitor import Visitor
from pixies.views import markup


def render(visitor: Visitor, template: str, values: dict[str, Any]) -> str:
    admission, minutes = visitor.admission, visitor.zone.utcoffset(None) // timedelta(minutes=1)
    group = admission.group or None

    def qr_code(game: str | None = None) -> str:
        return "invitation.svg" + markup.address(game=game, group=group, version=admission.version)

    of_the_page = {
        "admission": admission,
        "is_at_the_workbench": visitor.is_at_the_workbench,
        "DAYS_KEPT": DAYS_KEPT,
        "qr_code": qr_code,
        # A file is asked for with no headers, so its address says what they would.
        "for_files": markup.address(language=visitor.say.language, zone=minutes, group=group),
    }
    return markup.render(visitor, template, of_the_page | values, "pixies.page")
