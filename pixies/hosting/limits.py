"""The limits of a public server. Each is well above what a real evening uses. docs/hosting.md states them."""

import threading
import time
from collections import Counter, deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from scoring.errors import PixiesError
from scoring.text import Text

UPLOAD_BYTES = 25_000_000
UPLOAD_PIXELS = 26_000_000
GROUP_BYTES = 500_000_000
GROUP_PHOTOS_A_MINUTE, ADDRESS_PHOTOS_A_MINUTE = 60, 240
ADDRESS_GROUPS_A_DAY = 100
GROUP_PHOTOS_WAITING, ADDRESS_PHOTOS_WAITING, PHOTOS_WAITING = 12, 60, 100
GROUP_PHONES, PHONE_GROUPS = 200, 40
DAYS_KEPT = 180
MINUTE, DAY = 60, 24 * 3600


class LimitError(PixiesError):
    """The same request may pass later."""


class Rate:
    """Allows each key so many events within any span of so many seconds."""

    def __init__(self, events: int, seconds: float, refusal: Text) -> None:
        self._events, self._seconds, self._refusal = events, seconds, refusal
        self._recent: deque[tuple[float, str]] = deque()
        self._counts = Counter[str]()
        self._lock = threading.Lock()

    def count(self, key: str) -> None:
        with self._lock:
            now = time.monotonic()
            while self._recent and self._recent[0][0] < now - self._seconds:
                self._counts -= Counter([self._recent.popleft()[1]])
            if self._counts[key] >= self._events:
                raise LimitError(self._refusal)
            self._counts[key] += 1
            self._recent.append((now, key))


class Limits:
    """What one server has counted. It is in memory only, so no address is ever stored."""

    def __init__(self) -> None:
        too_fast = Text("That is too many photos in a minute; wait a little and try again.")
        too_many = Text("Too many new groups have come from this network today; join one by its link, or try tomorrow.")
        self.group_photos = Rate(GROUP_PHOTOS_A_MINUTE, MINUTE, too_fast)
        self.address_photos = Rate(ADDRESS_PHOTOS_A_MINUTE, MINUTE, too_fast)
        self.new_groups = Rate(ADDRESS_GROUPS_A_DAY, DAY, too_many)
        self._waiting = Counter[str]()

    @contextmanager
    def photo_waiting(self, group: str, address: str) -> Iterator[None]:
        """Only for the event loop's thread."""
        most: Mapping[str, int] = {group: GROUP_PHOTOS_WAITING, address: ADDRESS_PHOTOS_WAITING, "": PHOTOS_WAITING}
        if any(self._waiting[key] >= most[key] for key in most):
            raise LimitError(Text("Too many photos are waiting to be read; try again in a moment."))
        self.group_photos.count(group)
        self.address_photos.count(address)
        self._waiting += Counter(most.keys())
        try:
            yield
        finally:
            self._waiting -= Counter(most.keys())
