"""The TypeScript client, which speaks JSON over a WebSocket. It lives in a Node process."""

import json
import select
import subprocess
from typing import Any

import pytest

from .federate import HlaError
from .network import need
from .server import ROOT, TIMEOUT, Server

PACKAGE = ROOT / "clients" / "js"


class TypeScriptClient:
    """One session, with the JSON API's names and arguments. `values` is "typed" or "raw"."""

    def __init__(self, server: Server, values: str) -> None:
        if not (PACKAGE / "node_modules").exists():
            pytest.skip("clients/js has no node_modules; interop/run installs them")
        command = need("node"), "--import", "tsx", "scripts/drive.ts", server.url, values
        self._node = subprocess.Popen(command, cwd=PACKAGE, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def _ask(self, *request: Any) -> list[Any]:
        print(json.dumps(request), file=self._node.stdin, flush=True)
        assert select.select([self._node.stdout], [], [], TIMEOUT)[0], f"Node did not answer {request}"
        answer = json.loads(self._node.stdout.readline())
        if isinstance(answer, dict):
            raise HlaError(answer["name"], answer["message"])
        return answer

    def call_all(self, service: str, calls: list[dict[str, Any]]) -> list[Any]:
        return self._ask(service, calls)

    def call(self, service: str, arguments: dict[str, Any]) -> Any:
        return self.call_all(service, [arguments])[0]

    def poll(self) -> list[dict[str, Any]]:
        return self._ask()

    def close(self) -> None:
        """Ends the process, whether or not the federate has left."""
        with self._node:
            self._node.kill()
