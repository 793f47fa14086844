"""Pitch's clients resume their sessions."""

import pytest

from harness.relay import relay_to
from scenarios.depot import SHOUT, create_and_join, declare_shouts


@pytest.fixture
def relay(server):
    with relay_to(server) as relay:
        yield relay


@pytest.mark.parametrize("victim", ["sender", "receiver"])
@pytest.mark.parametrize("client", ["java-2010-websocket", "java-2025-tcp"])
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
