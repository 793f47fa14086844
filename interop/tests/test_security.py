"""TLS and tokens, through the standard APIs."""

import subprocess

import pytest

from harness.clients import EACH_API, EVOKED, of_edition
from harness.federate import HlaError, refused
from harness.java import fedpro_settings
from harness.server import HOST
from scenarios.depot import exchange_shouts

each_api = pytest.mark.parametrize("client", EACH_API)


def assert_bound_by_their_tokens(admin, federate):
    exchange_shouts(admin, federate)
    with pytest.raises(HlaError, match="may not save"):
        federate.requestFederationSave("mine")


@each_api
@pytest.mark.parametrize("scheme", ["tls", "wss", "https"])
def test_a_federate_connects_securely_and_is_bound_by_its_token(server, unconnected, tmp_path, client, scheme):
    settings = f"{scheme}://{HOST}:{server.port},wshla.ca={tmp_path}/data/tls/ca.pem"
    ann, bob = unconnected(client, settings), unconnected(client, settings)
    ann.connect(f"wshla.token={server.issue_token('admin')}")
    bob.connect(f"wshla.token={server.issue_token('federate')}")
    assert_bound_by_their_tokens(ann, bob)


@pytest.mark.parametrize("protocol", ["tls", "websocketsecure"])
def test_pitchs_clients_connect_securely_and_are_bound_by_their_tokens(server, unconnected, tmp_path, protocol):
    store, password = tmp_path / "trusted.p12", tmp_path / "password"
    key_store = f"FedPro.keystore.path={store},FedPro.keystore.type=PKCS12,FedPro.keystore.password.path={password}"
    settings = f"{fedpro_settings(server.port, protocol)},{key_store}"
    ann, bob = (unconnected(f"pitch-{edition}-{protocol}", settings) for edition in (2010, 2025))
    password.write_text("changeit")
    source = "-file", tmp_path / "data" / "tls" / "ca.pem"
    subprocess.run(
        ["keytool", "-importcert", "-noprompt", *source, "-keystore", store, "-storepass", "changeit"], check=True
    )
    ann.connect(f"wshla.token={server.issue_token('admin')}")
    bob.connect(f"wshla.token={server.issue_token('federate')}")
    assert_bound_by_their_tokens(ann, bob)


@each_api
def test_a_certificate_must_be_trusted_and_have_the_servers_name(server, unconnected, tmp_path, client):
    ann, authority = unconnected(client, f"wss://{HOST}:{server.port}"), f"wshla.ca={tmp_path}/data/tls/ca.pem"
    with refused("ConnectionFailed", "certificate"):
        ann.connect()
    with refused("ConnectionFailed", "other.example"):
        ann.connect(f"{authority},wshla.serverName=other.example")
    with refused("ConnectionFailed", "absent.pem"):
        ann.connect(f"wshla.ca={tmp_path}/absent.pem")
    ann.connect(f"{authority},wshla.serverName=localhost")
    ann.expect_nothing()


@each_api
def test_a_missing_or_wrong_token_is_refused_without_being_shown(guarded, unconnected, client):
    server, token = guarded
    ann = unconnected(client, server.url)
    with refused("ConnectionFailed" if ann.edition == 2010 else "Unauthorized", "needs a token"):
        ann.connect()
    wrong = f"{token}x"
    with pytest.raises(HlaError, match="token") as caught:
        ann.connect(f"wshla.token={wrong}")
    assert caught.value.name == ("ConnectionFailed" if ann.edition == 2010 else "InvalidCredentials")
    assert wrong not in str(caught.value)
    ann.connect(f"wshla.token={token}")
    ann.expect_nothing()


@pytest.mark.parametrize("client", of_edition(2025, EVOKED))
def test_in_hla_4_the_token_can_be_the_password(guarded, unconnected, client):
    server, token = guarded
    ann = unconnected(client, server.url)
    with refused("InvalidCredentials"):
        ann.connect(password="sésame")
    ann.connect(password=token)
    ann.expect_nothing()
