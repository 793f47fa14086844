"""A server that is stopped by a signal at random moments, and started again on the same port and data directory."""

import random
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from .relay import Relay
from .server import TIMEOUT, serve_command, wait_until_ready

#: The most calls and callbacks between one start and the next stop, and the most seconds that are added to those.
MOST_EVENTS, MOST_DELAY = 120, 0.005
#: The share of stops that lose the server's last responses. On loopback they would nearly always arrive.
LOSSY_STOPS = 0.5
#: The share of starts after SIGKILL that are themselves killed.
INTERRUPTED_STARTS = 0.25


class RestartingServer:
    def __init__(self, data_dir: Path, *options: object) -> None:
        self._data_dir, self._options = data_dir, options
        #: The standard error of every start.
        self.log = data_dir.with_suffix(".log")
        self._process = self._start(0)
        self.server = wait_until_ready(self._process)
        #: What the federates are doing. The test sets it.
        self.activity = ""
        #: The activity at each stop of a server that was ready.
        self.stops: list[str] = []
        #: How many more were killed before they were ready.
        self.interrupted_starts = 0
        self._start_seconds = 0.0
        self._events = threading.Semaphore(0)
        self._is_disturbed = False

    def note_event(self) -> None:
        """The test calls this for each call and callback. Stops follow these, so they come while traffic flows."""
        self._events.release()

    @contextmanager
    def disturbed(self, relay: Relay, stop: signal.Signals, seed: int) -> Iterator[Callable[[], None]]:
        """Restarts the server repeatedly until the block ends. The function that it gives raises any failure."""
        self._is_disturbed = True
        with ThreadPoolExecutor(1) as thread:
            restarts = thread.submit(self._restart_repeatedly, relay, stop, random.Random(seed))
            try:
                yield lambda: restarts.result() if restarts.done() else None
            finally:
                self._is_disturbed = False
                self._events.release(MOST_EVENTS)
                restarts.result()

    def restart(self, stop: signal.Signals, interruptions: Sequence[float] = ()) -> None:
        """Each interruption first kills a start, after that fraction of the time that the last one took."""
        self._stop(stop)
        for fraction in interruptions:
            self._process = self._start(self.server.port)
            time.sleep(fraction * self._start_seconds)
            self.interrupted_starts += not self._stop(signal.SIGKILL)
        since = time.monotonic()
        self._process = self._start(self.server.port)
        wait_until_ready(self._process)
        self._start_seconds = time.monotonic() - since

    def close(self) -> None:
        with self._process:
            self._process.kill()
        print(self.log.read_text(), file=sys.stderr)

    def _restart_repeatedly(self, relay: Relay, stop: signal.Signals, choices: random.Random) -> None:
        while True:
            # Events from before this start do not count.
            while self._is_disturbed and self._events.acquire(blocking=False):
                pass
            for _ in range(choices.randint(1, MOST_EVENTS)):
                if not self._is_disturbed:
                    return
                self._events.acquire()
            if choices.random() < LOSSY_STOPS:
                relay.drop_responses()
                time.sleep(MOST_DELAY)
            time.sleep(choices.uniform(0, MOST_DELAY))
            self.stops.append(self.activity)
            interruptions = []
            while stop == signal.SIGKILL and choices.random() < INTERRUPTED_STARTS:
                interruptions.append(choices.random())
            self.restart(stop, interruptions)

    def _start(self, port: int) -> subprocess.Popen[str]:
        command = serve_command(self._data_dir, port, *self._options)
        with self.log.open("a") as log:
            return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)

    def _stop(self, stop: signal.Signals) -> str:
        """Gives the output that has not been read."""
        self._process.send_signal(stop)
        output, _ = self._process.communicate(timeout=TIMEOUT)
        assert self._process.returncode == (-stop if stop == signal.SIGKILL else 0)
        return output
