"""A `wshla serve` process on a free loopback port."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit
from urllib.request import urlopen

ROOT = Path(__file__).parents[2]
BINARIES = Path(os.environ.get("WSHLA_BINARIES") or ROOT / "target" / "debug")
HOST = "127.0.0.1"
# Seconds after which a test gives up on something that must happen.
TIMEOUT = 60
RETRY_PAUSE = 0.02

Result = TypeVar("Result")


@dataclass(frozen=True)
class Server:
    port: int
    pid: int = 0

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    def issue_token(self, role: str) -> str:
        with urlopen(f"{self.url}/v1/tokens", json.dumps({"role": role}).encode()) as response:
            return json.load(response)["token"]


def children(pid: int) -> list[int]:
    return [int(child) for child in subprocess.run(["pgrep", "-P", str(pid)], capture_output=True).stdout.split()]


def retry(request: Callable[[], Result], *transport_errors: type[Exception]) -> Result:
    """Repeats a request until the server answers it."""
    deadline = time.monotonic() + TIMEOUT
    while True:
        try:
            return request()
        except transport_errors:
            if time.monotonic() > deadline:
                raise
            time.sleep(RETRY_PAUSE)


@contextmanager
def running(*command: object, **options: Any) -> Iterator[subprocess.Popen[str]]:
    """A process that does not outlive the block."""
    with subprocess.Popen([str(word) for word in command], text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def serve_command(data_dir: Path, port: int, *options: object) -> list[str]:
    words = BINARIES / "wshla", "serve", "--listen", f"{HOST}:{port}", "--data-dir", data_dir, *options
    return [str(word) for word in words]


def wait_until_ready(process: subprocess.Popen[str]) -> Server:
    ready = process.stdout.readline()
    assert ready, "the server did not start"
    return Server(urlsplit(ready.split()[-1]).port, process.pid)


@contextmanager
def serve(data_dir: Path, *options: object) -> Iterator[Server]:
    with running(*serve_command(data_dir, 0, *options), stdout=subprocess.PIPE) as process:
        yield wait_until_ready(process)
        assert process.poll() is None, "the server has died"
