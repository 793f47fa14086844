"""The timeout and the history of Pitch's clients, with a stand-in that needs no download."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.frames import CALL_RESPONSE, CALLBACK, HISTORY, PUBLISH, SEND, SUBSCRIBE, FrameClient, field
from harness.json_api import JsonClient
from harness.server import TIMEOUT, serve
from scenarios.depot import FOM

ACCEPTED, TOO_FEW_FRAMES = 0, 2


@pytest.fixture
def server(tmp_path):
    (tmp_path / "wshla.toml").write_text(f"ping-interval = 0.05\nfom-dir = '{FOM.parent}'\n")
    with serve(tmp_path / "data", "--config", tmp_path / "wshla.toml") as server:
        JsonClient(server).call("createFederationExecution", {"federation": "depot", "modules": [FOM.name]})
        yield server


def tag(number):
    return b"%1000d" % number


def shout(sender, count):
    sender.send(field(PUBLISH, sender.shout))
    for number in range(count):
        sender.send(field(SEND, sender.shout, field(3, tag(number))))


def test_a_sender_that_is_slowed_for_longer_than_its_timeout_keeps_its_link_and_loses_nothing(server):
    count, timeout = 60_000, 3
    with (
        ThreadPoolExecutor() as threads,
        FrameClient(server, "ann", timeout) as ann,
        FrameClient(server, "bob", TIMEOUT) as bob,
    ):
        bob.call(field(SUBSCRIBE, bob.shout))
        threads.submit(shout, ann, count)
        received = [bob.next_of(CALLBACK) for _ in range(20_000)]
        # Bob takes one callback for each keepalive that Ann gets, which is too slow to unblock her.
        taken = iter(received)
        responses = keepalives = 0
        while keepalives < 2 * timeout / 0.1:
            is_response = ann.read()[0] == CALL_RESPONSE
            responses, keepalives = responses + is_response, 0 if is_response else keepalives + 1
            if not is_response:
                bob.acknowledge(next(taken)[0])

        answered = threads.submit(lambda: [ann.next_of(CALL_RESPONSE) for _ in range(1 + count - responses)])
        bob.acknowledge(received[-1][0])
        while len(received) < count:
            received.append(bob.next_of(CALLBACK))
            bob.acknowledge(received[-1][0])
        answered.result()
    assert all(tag(number) in callback for number, (_, callback) in enumerate(received))


@pytest.mark.parametrize(
    ("evoked", "status"), [(HISTORY - 1, ACCEPTED), (HISTORY, TOO_FEW_FRAMES), (3000, TOO_FEW_FRAMES)]
)
def test_a_resume_is_refused_once_acknowledgements_have_filled_the_history(server, evoked, status):
    with FrameClient(server, "ann", TIMEOUT) as ann, FrameClient(server, "bob", TIMEOUT) as bob:
        bob.call(field(SUBSCRIBE, bob.shout))
        shout(ann, evoked)
        queued = [bob.next_of(CALLBACK)[0] for _ in range(evoked)]
        bob.cut()
        for callback in queued:
            bob.acknowledge(callback)
        assert bob.resume() == status
