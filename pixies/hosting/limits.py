"""The limits of a public server. Each is well above what a real evening uses. docs/hosting.md states them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from scoring.errors import PixiesError
from scoring.text import Text

UPLOAD_BYTES = 25_000_000
#: The memory for decoding one upload. A HEIC photo of 50 megapixels takes 380 MB.
UPLOAD_MEMORY = 420_000_000
GROUP_BYTES = 500_000_000
#: A full group may be one change over its limit, and its archive also holds each game's export.
ARCHIVE_BYTES = 550_000_000
GROUP_PHOTOS_A_MINUTE, ADDRESS_PHOTOS_A_MINUTE = 60, 240
ADDRESS_GROUPS_A_DAY = 100
GROUP_PHOTOS_WAITING, ADDRESS_PHOTOS_WAITING, PHOTOS_WAITING = 12, 60, 100
GROUP_MEGABYTES_ARRIVED, ADDRESS_MEGABYTES_ARRIVED, MEGABYTES_ARRIVED = 600, 1000, 2500
GROUP_PHONES, PHONE_GROUPS = 200, 40
DAYS_KEPT = 180
MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


class LimitError(PixiesError):
    """The same request may pass later."""


class Rate:
    """Allows each key so many events in the seconds that follow its first, and then forgets the key."""

    def __init__(self, events: int, seconds: int, refusal: Text) -> None:
        self._limit, self._refusal = RateLimitItemPerSecond(events, seconds), refusal
        self._counts = FixedWindowRateLimiter(MemoryStorage())

    def check(self, key: str) -> None:
        if not self._counts.test(self._limit, key):
            raise LimitError(self._refusal)

    def count(self, key: str) -> None:
        if not self._counts.hit(self._limit, key):
            raise LimitError(self._refusal)


class Places:
    """Limits how many are taken at once by a group, by an address, and by all. Only the event loop may use it."""

    def __init__(self, *most: int) -> None:
        self._most, self._taken = most, Counter[str]()

    @contextmanager
    def taken(self, group: str, address: str) -> Iterator[None]:
        keys = (group, address, "")
        if any(self._taken[key] >= most for key, most in zip(keys, self._most, strict=True)):
            raise LimitError(Text("Too many photos are waiting to be read; try again in a moment."))
        self._taken += Counter(keys)
        try:
            yield
        finally:
            self._taken -= Counter(keys)


class Limits:
    """What one server has counted. It is in memory only, so no address is ever stored."""

    def __init__(self) -> None:
        too_fast = Text("That is too many photos in a minute; wait a little and try again.")
        too_many = Text("Too many new groups have come from this network today; join one by its link, or try tomorrow.")
        self.group_photos = Rate(GROUP_PHOTOS_A_MINUTE, MINUTE, too_fast)
        self.address_photos = Rate(ADDRESS_PHOTOS_A_MINUTE, MINUTE, too_fast)
        self.new_groups = Rate(ADDRESS_GROUPS_A_DAY, DAY, too_many)
        self.waiting = Places(GROUP_PHOTOS_WAITING, ADDRESS_PHOTOS_WAITING, PHOTOS_WAITING)
        self.megabytes = Places(GROUP_MEGABYTES_ARRIVED, ADDRESS_MEGABYTES_ARRIVED, MEGABYTES_ARRIVED)
