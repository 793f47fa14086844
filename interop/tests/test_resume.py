"""Federates on the standard APIs resume their sessions."""

import pytest

from harness.clients import EACH_API
from harness.federate import refused
from harness.server import HOST, serve
from scenarios.depot import FOM, SHOUT, create_and_join, declare_shouts


@pytest.mark.parametrize("victim", ["sender", "receiver"])
@pytest.mark.parametrize(
    ("server", "client"),
    [(None, client) for client in (*EACH_API, "pitch-2010-websocket", "pitch-2025-tcp")] + [("adapter", EACH_API[0])],
    indirect=["server"],
)
def test_nothing_is_lost_or_repeated_when_a_link_is_cut(server, relay, connect, client, victim):
    ann, bob = (connect(client, relay.port if role == victim else server.port) for role in ("sender", "receiver"))
    create_and_join(ann, bob)
    declare_shouts(ann, bob)
    relay.byte_limit = 20_011
    texts = [{"Text": b"%1000d" % number} for number in range(100)]
    for text in texts:
        ann.sendInteraction(SHOUT, text, b"")
    for text in texts:
        bob.expect("receiveInteraction", text)
    bob.expect_nothing()
    assert relay.cuts >= 5


@pytest.mark.parametrize("client", EACH_API)
def test_a_sender_resumes_over_tls(server, relay, connect, unconnected, tmp_path, client):
    settings = f"wshla.ca={tmp_path}/data/tls/ca.pem,wshla.token={server.issue_token('federate')}"
    ann, bob = unconnected(client, f"wss://{HOST}:{relay.port},{settings}"), connect(client)
    ann.connect()
    create_and_join(ann, bob)
    declare_shouts(ann, bob)
    relay.byte_limit = 20_011
    # The sender does not read between these, so it writes to a link that has been cut.
    for number in range(100):
        ann.sendInteraction(SHOUT, {"Text": b"%1000d" % number}, b"")
        bob.flush()
    for number in range(100):
        bob.expect("receiveInteraction", {"Text": b"%1000d" % number})
    assert relay.cuts >= 5


def test_a_server_that_comes_back_behind_a_reverse_proxy_is_reached_by_websocket_again(server, relay, connect):
    ann = connect(EACH_API[0], relay.port)
    # The WebSocket is refused, and the request for a tunnel that follows it is not.
    relay.bad_gateways, relay.cut_after = 1, b"cut here"
    ann.createFederationExecution("cut here", [FOM], None, "HLAfloat64Time")
    ann.expect_nothing()
    ann.flush()
    assert (relay.cuts, relay.bad_gateways) == (1, 0)
    assert sum(opening.startswith(b"GET ") for opening in relay.openings) == 3


@pytest.mark.parametrize("client", EACH_API)
def test_a_federate_that_cannot_resume_hears_of_the_loss_and_can_connect_again(server, unconnected, tmp_path, client):
    ann = unconnected(client)
    with serve(tmp_path / "doomed") as doomed:
        ann.connect(f"ws://{HOST}:{doomed.port},wshla.resumeWindow=0.1")
        ann.expect_nothing()
    ann.expect("connectionLost")
    with refused("NotConnected"):
        ann.listFederationExecutions()
    ann.connect(f"ws://{HOST}:{server.port}")
    ann.expect_nothing()
