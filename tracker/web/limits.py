"""What one link may ask of the server."""

import time
from collections import defaultdict, deque

BODY_BYTES = 64 * 1024
FORM_FIELDS = 20
WRITES_A_MINUTE = 60
STREAMS = 10


class TooMuchError(Exception):
    """Its message is for the player."""


class WriteLimit:
    def __init__(self) -> None:
        self._times: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=WRITES_A_MINUTE))

    def count(self, link: str) -> None:
        now = time.monotonic()
        times = self._times[link]
        if len(times) == WRITES_A_MINUTE and now - times[0] < 60:
            raise TooMuchError(
                f"A link can send {WRITES_A_MINUTE} changes a minute. Wait a little, and try again."
            )
        times.append(now)
