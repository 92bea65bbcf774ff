"""What a gate hands the page with each request: a data folder, and the terms on which this visitor uses it."""

from contextlib import AbstractContextManager, nullcontext

from starlette.requests import HTTPConnection

from pixies.hosting.lan import Phones
from pixies.storage.folder import DataFolder
from vision.decoding_memory import MAX_MEMORY
from vision.photo_files import MAX_BYTES

_KEY = "pixies.admission"


class Admission:
    """This one is private, and has no limits but the command's."""

    is_public = False
    max_bytes, max_memory, max_archive_bytes = MAX_BYTES, MAX_MEMORY, 20 * 10**9

    def __init__(self, folder: DataFolder, phones: Phones) -> None:
        self._folder, self.phones = folder, phones

    @property
    def group(self) -> str:
        return ""

    @property
    def version(self) -> str:
        """This changes whenever a screen may change for another reason than the database."""
        return ""

    @property
    def folder(self) -> DataFolder:
        return self._folder

    def invite_link(self) -> str | None:
        """Gives the link that lets another phone in, if there is one."""
        return next(iter(self.phones.links), None)

    def keep_to(self, group: str) -> None:
        """A change belongs to the group in which it was made, even if the phone has opened another since."""

    def upload_begins(self) -> None:
        """Raises `LimitError`, as the next two do."""

    def megabyte_arrived(self) -> AbstractContextManager[None]:
        """This is held for each whole megabyte of an upload, until the upload has been read."""
        return nullcontext()

    def upload_waiting(self) -> AbstractContextManager[None]:
        """This is held from an upload's last byte until it has been read, so that a slow one keeps nobody waiting."""
        return nullcontext()

    def before_storing(self, adds: bool) -> None:
        """`adds` is false for a change that only deletes."""


def hand_over(request: HTTPConnection, admission: Admission) -> None:
    request.scope[_KEY] = admission


def admission_of(request: HTTPConnection) -> Admission:
    admission: Admission = request.scope[_KEY]
    return admission
