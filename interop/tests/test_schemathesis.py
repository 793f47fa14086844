"""Requests made up from the OpenAPI document get no server error."""

import subprocess
import sys
from pathlib import Path

from harness.json_api import JsonClient
from scenarios.depot import FOM


def test_no_request_gives_a_server_error(server, tmp_path):
    member = JsonClient(server)
    member.call(
        "createFederationExecution", {"federation": "f", "modules": [{"name": "f", "content": FOM.read_text()}]}
    )
    member.call("joinFederationExecution", {"federation": "f", "federateType": "test"})
    # These would end the membership that the other services need, or wait for callbacks.
    later = "resign|evict|disconnect|/v1/rti/connect|callbacks|rpc"
    # A stream or a recording never ends, so its response cannot be checked. A suspension ends the server.
    endless = "/stream|/recording|/suspend"
    command = Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"
    options = "--checks=not_a_server_error", "--max-examples=5", "--generation-deterministic", "--phases=fuzzing"
    for selection in (
        (f"--exclude-path-regex={later}|{endless}", f"--header=Wshla-Session:{member.session}"),
        (f"--include-path-regex={later}",),
    ):
        done = subprocess.run(
            [*command, *options, *selection, "--suppress-health-check=all"],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert done.returncode == 0, done.stdout
    assert JsonClient(server).session
