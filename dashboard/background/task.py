"""One piece of background work, as the server watches it."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from multiprocessing.connection import wait
from typing import Any, NamedTuple

from diskcache import Cache

from hotways.dashboard.workspace.faults import explained
from hotways.engine.errors import InputError

# A page asks several times a second, so one that has been silent for this long is closed.
PATIENCE_SECONDS = 20.0
_SECONDS_TO_TIDY_UP = 2


class Cancelled(InputError):
    """What `failed` is given for named work that `stop` ended."""

    def __init__(self) -> None:
        super().__init__("This was cancelled.")


class Work(NamedTuple):
    """A background callback. `background_callback` says what the last three are for."""

    place: str  # its function, as "module:name"
    has_progress: bool
    then: Callable[[Any], Any] | None
    failed: Callable[[InputError], Any] | None
    named: Callable[..., str] | None


@dataclass(eq=False)
class Task:
    """One process. What it has sent waits here, in memory, for the pages that follow it."""

    work: Work
    name: str | None
    key: str
    cache: Cache
    process: Any = None
    asked: float = field(default_factory=time.monotonic)
    ended: threading.Event = field(default_factory=threading.Event)
    stopped: float | None = None
    outcome: Any = None
    progress: Any = None
    # For each call that follows it, the `set_props` that the call has yet to get.
    props: dict[str, dict[str, Any]] = field(default_factory=dict)
    # All of them so far, for a call that attaches later.
    all_props: dict[str, Any] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def has_exited(self, seconds: float = 0) -> bool:
        return self.ended.is_set() or bool(wait([self.process.sentinel], seconds))

    def is_forgotten(self) -> bool:
        return time.monotonic() - self.asked > PATIENCE_SECONDS

    def stop(self, why: InputError) -> None:
        with self.lock:
            if self.stopped is None and not self.has_exited():
                self.stopped, self.outcome = time.monotonic(), why
                self.process.terminate()

    def collect(self) -> None:
        if self.ended.is_set():
            return
        with self.lock:
            self.progress = self.cache.pop(f"{self.key}-progress", self.progress, retry=True)
            for target, props in self.cache.pop(f"{self.key}-set_props", {}, retry=True).items():
                for waiting in (self.all_props, *self.props.values()):
                    waiting[target] = waiting.get(target, {}) | props

    def supervise(self) -> None:
        unheard = InputError("This was stopped while its page was asleep.", "Try again.")
        while not self.has_exited(0.5):
            if self.stopped and time.monotonic() - self.stopped > _SECONDS_TO_TIDY_UP:
                self.process.kill()
            elif self.name is None and self.is_forgotten():
                self.stop(unheard)
        died = InputError(
            "The process that did this was ended, perhaps by the system for lack of memory.",
            "Close other programs, and try again.",
        )
        try:
            self.collect()
            sent = self.cache.pop(self.key, died, retry=True)
        except Exception as error:
            sent = explained(error)
        finally:
            self.cache.close()  # Only this thread's connection.
        with self.lock:
            self.outcome = self.outcome if self.stopped else sent
        self.ended.set()
        while self.props and not self.is_forgotten():
            time.sleep(0.5)
        self.outcome = unheard  # A result may be large, and no page will come for it.
