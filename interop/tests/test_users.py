"""A server that needs no tokens, on a machine that has other users."""

import json
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="only root can act as other users")

ROOT, STRANGER, OTHER_STRANGER = 0, 65534, 65533


def curl(user, url, body=None, *headers):
    options = [word for header in headers for word in ("--header", header)]
    options += [] if body is None else ["--data", json.dumps(body)]
    command = "curl", "--silent", "--write-out", "\n%{http_code}", *options, url
    text, _, status = subprocess.check_output(command, user=user, text=True, cwd="/").rpartition("\n")
    return int(status), json.loads(text or "null")


@pytest.mark.parametrize("server", ["alone", "gateway"], indirect=True)
def test_another_user_is_no_admin_until_the_servers_user_gives_it_a_token(server):
    status, refusal = curl(STRANGER, f"{server.url}/v1/tokens", {"role": "admin"})
    assert status == 403
    assert "wshla token issue" in refusal["message"]
    assert curl(STRANGER, f"{server.url}/v1/me")[1]["role"] == "federate"
    assert curl(ROOT, f"{server.url}/v1/tokens") == (200, [])

    token = curl(ROOT, f"{server.url}/v1/tokens", {"role": "admin"})[1]["token"]
    assert curl(STRANGER, f"{server.url}/v1/tokens", None, f"Authorization: Bearer {token}")[0] == 200


@pytest.mark.parametrize("server", ["alone", "gateway"], indirect=True)
def test_another_user_runs_its_own_federation_and_cannot_destroy_a_third_users(server):
    def call(user, service):
        session = curl(user, f"{server.url}/v1/rti/connect", {})[1]["session"]
        return curl(user, f"{server.url}/v1/rti/{service}", {"federation": "road"}, f"Wshla-Session: {session}")

    assert call(STRANGER, "createFederationExecution")[0] == 200
    assert call(OTHER_STRANGER, "destroyFederationExecution")[0] == 403
    assert call(STRANGER, "destroyFederationExecution")[0] == 200
