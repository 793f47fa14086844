"""How wshla's libraries find the server and reach it, from a federate's settings and from the environment."""

import socket
from contextlib import ExitStack

import pytest

from harness.clients import EACH_API, EVOKED, of_edition
from harness.federate import refused
from harness.java import fedpro_settings
from harness.network import eventually, tinyproxy
from harness.server import HOST, running
from scenarios.depot import BOTH, CRATE, create_and_join, exchange_shouts

each_api = pytest.mark.parametrize("client", EACH_API)
MAK = '(setqb RTI_tcpForwarderAddr "127.0.0.1:4000") (setqb RTI_tcpPort 4000)'


@pytest.fixture
def closed_port():
    """A port that refuses connections, and that no other test can be given meanwhile."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind((HOST, 0))
        yield holder.getsockname()[1]


@pytest.fixture
def proxy(tmp_path, closed_port):
    """Starts a forward proxy that allows CONNECT to one port, and gives its URL."""

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex((HOST, closed_port)) == 0

    def start(connect_port):
        stack.enter_context(running(*tinyproxy(tmp_path, HOST, closed_port, connect_port)))
        eventually(is_listening)
        return f"http://ann:secret@{HOST}:{closed_port}"

    with ExitStack() as stack:
        yield start


@each_api
def test_each_vendors_settings_find_the_server(server, unconnected, client):
    address = f"{HOST}:{server.port}"
    ann = unconnected(client)
    for settings in [
        *(f"{scheme}://{address}" for scheme in ("ws", "http", "tcp", "rti")),
        f"crcHost={HOST}\ncrcPort={server.port}",
        f"crcAddress={address}",
        fedpro_settings(server.port, "tcp"),
        fedpro_settings(server.port, "websocket"),
    ]:
        ann.connect(settings)
        ann.expect_nothing()
        with refused("AlreadyConnected"):
            ann.connect(settings)
        ann.disconnect()


@pytest.mark.parametrize("client", of_edition(2025, EVOKED))
def test_in_hla_4_the_address_finds_the_server(server, unconnected, client):
    ann = unconnected(client)
    for settings, address, is_used in [
        ("", f"{HOST}:{server.port}", True),
        ("", server.url, True),
        (server.url, "", False),
    ]:
        assert ann.connect(settings, address) is is_used
        ann.expect_nothing()
        ann.disconnect()


@each_api
def test_the_environment_overrides_the_settings(guarded, unconnected, closed_port, tmp_path, client):
    server, token = guarded
    url = f"wss://{HOST}:{server.port}"
    ann = unconnected(client, WSHLA_URL=url, WSHLA_TOKEN=token, WSHLA_CA=tmp_path / "tls" / "ca.pem")
    for settings in "", f"crcAddress={HOST}:{closed_port}", f"tcp://{HOST}:{closed_port}", MAK:
        ann.connect(settings)
        ann.expect_nothing()
        ann.disconnect()


@each_api
def test_a_failure_to_connect_names_its_cause(unconnected, closed_port, client):
    ann = unconnected(client)
    with refused("ConnectionFailed", f"{HOST}:{closed_port}.*WSHLA_URL"):
        ann.connect(f"ws://{HOST}:{closed_port}")
    with refused("InvalidLocalSettingsDesignator" if ann.edition == 2010 else "ConnectionFailed", "eighty"):
        ann.connect("crcPort=eighty")
    with refused("NotConnected"):
        ann.listFederationExecutions()


@each_api
@pytest.mark.parametrize(("scheme", "allows_connect"), [("wss", True), ("http", False)], ids=["connect", "requests"])
def test_through_a_forward_proxy(server, proxy, unconnected, tmp_path, client, scheme, allows_connect):
    url = proxy(server.port if allows_connect else 1)
    token = server.issue_token("federate")
    settings = f"{scheme}://{HOST}:{server.port},wshla.ca={tmp_path}/data/tls/ca.pem,wshla.token={token}"
    ann, bob = unconnected(client, settings), unconnected(client, settings)
    with refused("ConnectionFailed", "proxy"):
        ann.connect(f"wshla.proxy={url.replace('ann:secret@', '')}")
    ann.connect(f"wshla.proxy={url}")
    bob.connect(f"wshla.proxy={url}")
    exchange_shouts(ann, bob)


@each_api
def test_a_setting_lets_a_federate_register_names_that_it_has_not_reserved(server, connect, unconnected, client):
    ann, bob = connect(client), unconnected(client, server.url, WSHLA_SETTINGS="wshla.unreservedNames=true")
    bob.connect()
    create_and_join(ann, bob)
    for federate in ann, bob:
        federate.publishObjectClassAttributes(CRATE, BOTH)
    with refused("ObjectInstanceNameNotReserved", "wshla.unreservedNames"):
        ann.registerObjectInstance(CRATE, "tea")
    assert bob.registerObjectInstance(CRATE, "tea") == "tea"
    with refused("ObjectInstanceNameInUse"):
        bob.registerObjectInstance(CRATE, "tea")
    ann.reserveObjectInstanceName("rum")
    ann.expect("objectInstanceNameReservationSucceeded", "rum")
    with refused("ObjectInstanceNameInUse"):
        bob.registerObjectInstance(CRATE, "rum")
