"""A `wshla serve` process on a free loopback port."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import urlopen

ROOT = Path(__file__).parents[2]
BINARIES = Path(os.environ.get("WSHLA_BINARIES") or ROOT / "target" / "debug")
HOST = "127.0.0.1"
# Seconds after which a test gives up on something that must happen.
TIMEOUT = 60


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


@contextmanager
def running(*command: object, **options: Any) -> Iterator[subprocess.Popen[str]]:
    """A process that does not outlive the block."""
    with subprocess.Popen([str(word) for word in command], text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serve(data_dir: Path, *options: object) -> Iterator[Server]:
    command = BINARIES / "wshla", "serve", "--listen", f"{HOST}:0", "--data-dir", data_dir, *options
    with running(*command, stdout=subprocess.PIPE) as process:
        ready = process.stdout.readline()
        assert ready, "the server did not start"
        yield Server(urlsplit(ready.split()[-1]).port, process.pid)
        assert process.poll() is None, "the server has died"
