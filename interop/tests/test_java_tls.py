"""Pitch's clients over TLS, with a token."""

import json
import subprocess
from urllib.request import Request, urlopen

import pytest

from harness.federate import HlaError
from harness.java import JavaFederate
from scenarios.depot import SHOUT, create_and_join, declare_shouts


@pytest.fixture
def settings(jvm, server, tmp_path):
    """The server's authority, in a key store."""
    store, password = tmp_path / "trusted.p12", tmp_path / "password"
    password.write_text("changeit")
    source = "-file", tmp_path / "data" / "tls" / "ca.pem"
    subprocess.run(
        ["keytool", "-importcert", "-noprompt", *source, "-keystore", store, "-storepass", "changeit"], check=True
    )
    return f"FedPro.keystore.path={store},FedPro.keystore.type=PKCS12,FedPro.keystore.password.path={password}"


@pytest.mark.parametrize("protocol", ["tls", "websocketsecure"])
def test_both_editions_connect_securely_and_are_bound_by_their_tokens(jvm, server, settings, protocol):
    def connect(edition, role):
        with urlopen(Request(f"{server.url}/v1/tokens", json.dumps({"role": role}).encode())) as response:
            token = json.load(response)["token"]
        return JavaFederate(jvm, server.port, edition, protocol, f"{settings},wshla.token={token}")

    ann, bob = connect(2010, "admin"), connect(2025, "federate")
    create_and_join(ann, bob)
    declare_shouts(ann, bob)
    ann.sendInteraction(SHOUT, {"Text": b"in private"}, b"")
    bob.expect("receiveInteraction", {"Text": b"in private"})
    with pytest.raises(HlaError, match="may not save"):
        bob.requestFederationSave("mine")
    ann.leave()
    bob.leave()
