"""Politeness: requests to one host take turns, across all threads of a process."""

import threading
import time

_lock = threading.Lock()
_free_at: dict[tuple[str, int], float] = {}


def take_turn(place: tuple[str, int], interval: float, deadline: float) -> bool:
    """Waits for the host's next turn. False, at once, if that would come after `deadline`."""
    with _lock:
        now = time.monotonic()
        turn = max(now, _free_at.get(place, now))
        if turn >= deadline:
            return False
        _free_at[place] = turn + interval
    time.sleep(turn - now)
    return True


def hold(place: tuple[str, int], seconds: float) -> None:
    """A server that asks one request to wait means all of them."""
    with _lock:
        _free_at[place] = max(_free_at.get(place, 0), time.monotonic() + seconds)
