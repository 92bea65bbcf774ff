"""Who is asking, as each request says: the phone, its language and its time zone."""

import re
from dataclasses import dataclass
from datetime import timedelta, timezone

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from pixies.hosting.admission import Admission, admission_of
from pixies.hosting.group_admission import ShutOutError
from pixies.hosting.limits import LimitError
from pixies.views.change import STATUSES, refusal
from pixies.views.viewer import Viewer
from pixies.words.translator import ENGLISH, Translator, language_for

NOT_STORED = {"Cache-Control": "no-store"}
_STATUSES = {LimitError: 429, ShutOutError: 410} | STATUSES


@dataclass(frozen=True)
class Visitor(Viewer):
    admission: Admission
    is_at_the_workbench: bool

    def picture(self, path: str) -> str:
        """On a public server it names its group, since another tab may have opened another."""
        return super().picture(path) + f"?group={self.admission.group}" * self.admission.is_public

    @classmethod
    def of(cls, request: Request) -> "Visitor":
        admission, headers = admission_of(request), request.headers
        author = re.fullmatch(r"\w{1,40}\.\w{1,40}", headers.get("pixies-author", ""))
        # A link to a file can set no header, so it says these two in its address.
        zone, chosen = (headers.get(f"pixies-{name}", request.query_params.get(name)) for name in ("zone", "language"))
        minutes = re.fullmatch(r"-?[0-9]{1,3}", zone or "")
        is_at_the_workbench = "pixies-workbench" in headers and not admission.is_public
        language = ENGLISH if is_at_the_workbench else language_for(chosen, headers.get("accept-language", ""))
        return cls(
            author=author[0] if author else "unknown.unknown",
            say=Translator(language, admission.is_public),
            zone=timezone(timedelta(minutes=int(minutes[0]) if minutes else 0)),
            base=admission.phones.base if is_at_the_workbench else "",
            admission=admission,
            is_at_the_workbench=is_at_the_workbench,
        )


def admission_for_a_link(request: Request) -> Admission:
    """A link names its group, as another tab may have opened another since."""
    if group := request.query_params.get("group"):
        admission_of(request).keep_to(group)
    return admission_of(request)


def explained(request: Request, error: Exception) -> Response:
    status, said = refusal(Visitor.of(request), error, _STATUSES)
    return JSONResponse(said, status, NOT_STORED)
