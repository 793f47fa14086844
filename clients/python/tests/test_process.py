"""Ctrl-C, exit and a frozen RTI, each in a process of its own."""

import os
import signal
import socket

import pytest

import wshla

# The other thread can print only once the main thread has let go of the interpreter, which it is never made to.
WAITING = """
sys.setswitchinterval(1000)
gate = threading.Lock()
gate.acquire()
threading.Thread(target=lambda: gate.acquire() and print("waiting", flush=True), daemon=True).start()
gate.release()
"""


@pytest.mark.parametrize("wait", ["next_event()", "advance(5)", "synchronize('never', 9)"])
def test_a_wait_lets_other_threads_run_and_ctrl_c_resigns(start, members, join, server, wait):
    alice = join("alice", step=1)
    with start(server.url, f"f = wshla.join('road', url, name='bob', step=1){WAITING}with f: f.{wait}") as bob:
        assert bob.stdout.readline() == "waiting\n"
        assert members(alice) == ["alice", "bob"]
        bob.send_signal(signal.SIGINT)
        assert bob.communicate()[1].endswith("KeyboardInterrupt\n")
    assert members(alice) == ["alice"]


def test_ctrl_c_ends_a_connection_attempt(start):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"ws://127.0.0.1:{silent.getsockname()[1]}"
        with start(url, "wshla.connect(url)") as process, silent.accept()[0]:
            process.send_signal(signal.SIGINT)
            assert process.communicate()[1].endswith("KeyboardInterrupt\n")


def test_a_signal_handler_that_would_wait_is_refused(start, members, join, server):
    alice = join("alice")
    source = f"f = wshla.join('road', url)\nsignal.signal(signal.SIGTERM, lambda *_: f.close()){WAITING}f.next_event()"
    with start(server.url, source) as bob:
        bob.stdout.readline()
        bob.terminate()
        assert "a signal handler cannot wait for the RTI" in bob.communicate()[1]
    assert members(alice) == ["alice"]


SEND = "send('Radio', {'Text': 'last'})"


@pytest.mark.parametrize(
    "source",
    [
        f"f = wshla.join('road', url); f.{SEND}",
        f"wshla.join('road', url).{SEND}",
        f"f = wshla.join('road', url); s = wshla.Server()\nif not os.fork(): sys.exit()\nos.wait(); f.{SEND}",
        f"async def main():\n global f; f = await wshla.aio.join('road', url); await f.{SEND}\nasyncio.run(main())",
    ],
    ids=["exit", "unreferenced", "fork", "asyncio"],
)
def test_a_federate_that_is_never_closed_still_sends_all_and_resigns(start, members, join, server, source):
    alice = join("alice")
    alice.subscribe_interactions("Radio")
    with start(server.url, source) as bob:
        assert (bob.communicate(), bob.returncode) == (("", ""), 0)
    assert next(event.values for event in alice.events() if isinstance(event, wshla.Interaction)) == {"Text": "last"}
    assert members(alice) == ["alice"]


def test_a_call_to_a_frozen_rti_raises_after_the_response_timeout(start):
    with start("", "s = wshla.Server(); print(s.url, flush=True); signal.pause()") as server:
        try:
            with wshla.connect(server.stdout.readline().strip(), response_timeout=2) as rti:
                server.send_signal(signal.SIGSTOP)
                os.waitpid(server.pid, os.WUNTRACED)
                with pytest.raises(wshla.exceptions.NotConnected, match="has not answered for 2s"):
                    rti.list_federation_executions()
        finally:
            server.kill()
