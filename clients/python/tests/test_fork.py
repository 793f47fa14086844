"""Federates in programs that fork, each in a process of its own."""

import json
import os
import signal
import socket
import threading
from contextlib import suppress
from itertools import islice
from socketserver import ThreadingTCPServer
from urllib.request import urlopen

import pytest

import wshla


@pytest.fixture
def relay():
    """Gives the URL of a relay to a server. It carries a few bytes at a time, and refuses WebSockets."""

    def carry(source, sink):
        with suppress(OSError):
            while data := source.recv(16):
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    class Relay(ThreadingTCPServer):
        daemon_threads = True

        def finish_request(self, near, _):
            if near.recv(1, socket.MSG_PEEK) == b"G":
                return
            with socket.create_connection(self.target) as far:
                threading.Thread(target=carry, args=(far, near), daemon=True).start()
                carry(near, far)

    def relay_to(server, scheme):
        relay.target = "127.0.0.1", int(server.url.rpartition(":")[2])
        return f"{scheme}://127.0.0.1:{relay.server_address[1]}"

    with Relay(("127.0.0.1", 0), None) as relay:
        threading.Thread(target=relay.serve_forever, args=[0.01]).start()
        yield relay_to
        relay.shutdown()


WORKER = """
import concurrent.futures, multiprocessing
def work(_=None):
    global federate
    federate = wshla.join("road", url, name="worker")
    send()
def send():
    for number in range(100):
        federate.send("Radio", {"Text": f"{number:10000}"})
def work_in_a_thread():
    global federate
    federate = wshla.join("road", url, name="worker")
    threading.Thread(target=lambda: (threading.main_thread().join(), send())).start()
fork = multiprocessing.get_context("fork")
"""


@pytest.mark.parametrize(
    "source",
    [
        "fork.Process(target=work).start()",
        "fork.Process(target=work_in_a_thread).start()",
        "with concurrent.futures.ProcessPoolExecutor(1, fork) as pool: pool.submit(work).result()",
        "with fork.Pool(1) as pool: pool.map(work, [0])",
    ],
    ids=["process", "thread", "executor", "pool"],
)
def test_a_worker_that_never_closes_its_federate_still_sends_all(start, members, join, server, relay, source):
    alice = join("alice")
    alice.subscribe_interactions("Radio")
    with start(relay(server, "tcp"), WORKER + source) as program:
        assert (program.communicate(), program.returncode) == (("", ""), 0)
    heard = (event.values["Text"] for event in alice.events(timeout=60) if isinstance(event, wshla.Interaction))
    assert list(islice(heard, 100)) == [f"{number:10000}" for number in range(100)]
    assert members(alice) == ["alice"]


@pytest.mark.parametrize("scheme", ["ws", "tls", "tunnel"])
@pytest.mark.parametrize(
    "joining",
    ["f = wshla.join('road', url, name='bob', ca=ca)", "f = asyncio.run(join())"],
    ids=["blocking", "asyncio"],
)
def test_an_orphan_does_not_keep_the_link_of_a_killed_federate_open(start, modules, tmp_path, relay, scheme, joining):
    source = f"""
import concurrent.futures, multiprocessing
ca = {str(tmp_path / "tls" / "ca.pem")!r}
async def join():
    f = await wshla.aio.join("road", url, name="bob", ca=ca)
    await f.next_event(0.01)
    return f
{joining}
pool = concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("fork"))
print(pool.submit(os.getpid).result(), flush=True)
signal.pause()
"""
    with (
        wshla.Server(data_dir=tmp_path) as server,
        wshla.join("road", server.url, name="alice", modules=modules),
        start(relay(server, "ws") if scheme == "tunnel" else server.url.replace("http", scheme), source) as bob,
    ):
        orphan = int(bob.stdout.readline())
        try:
            bob.kill()
            bob.wait()
            while not json.load(urlopen(f"{server.url}/v1/federations/road/status"))["federates"][1]["closedLink"]:
                pass
            wshla.join("road", server.url, name="bob").close()
        finally:
            os.kill(orphan, signal.SIGKILL)


def test_an_orphan_keeps_neither_the_port_nor_the_data_directory_of_a_killed_server(start, tmp_path):
    source = f"""
server = wshla.Server(data_dir={str(tmp_path)!r})
wshla.connect(server.url).close()
if not os.fork():
    print(os.getpid(), server.url.rpartition(":")[2], flush=True)
signal.pause()
"""
    with start("", source) as program:
        orphan, port = map(int, program.stdout.readline().split())
        try:
            program.kill()
            program.wait()
            with wshla.Server(port, data_dir=tmp_path) as server:
                assert server.url.endswith(f":{port}")
        finally:
            os.kill(orphan, signal.SIGKILL)


def test_a_child_that_uses_its_parents_federate_gets_an_error_and_harms_nothing(start, join, server):
    alice = join("alice")
    alice.subscribe_interactions("Radio")
    source = """
listing = wshla.offer("bob", url=url)
with wshla.join("road", url, name="bob") as f:
    f.send("Radio", {"Text": "before"})
    if not os.fork():
        uses = lambda: f.send("Radio", {"Text": "child"}), f.next_event, f.rti.query_logical_time, f.rti.flush
        for use in (*uses, listing.next_invitation):
            try:
                use()
            except wshla.exceptions.NotConnected as error:
                print("forked" in str(error))
        listing.close()
        wshla.join("road", url, name="own").send("Radio", {"Text": "own"})
        sys.exit()
    assert os.wait()[1] == 0
    f.send("Radio", {"Text": "after"})
"""
    with start(server.url, source) as bob:
        assert (bob.communicate(), bob.returncode) == (("True\n" * 5, ""), 0)
    heard = (event.values["Text"] for event in alice.events(timeout=60) if isinstance(event, wshla.Interaction))
    assert sorted(islice(heard, 3)) == ["after", "before", "own"]


def test_a_daemon_that_reuses_the_numbers_of_its_parents_sockets_keeps_its_files(start, server, tmp_path):
    source = f"""
rti = wshla.connect(url)
if not os.fork():
    os.closerange(3, 100)
    files = [open({str(tmp_path / "log")!r}, "ab", 0) for _ in range(20)]
    if not os.fork():
        for file in files:
            file.write(b".")
        os._exit(0)
    os._exit(os.wait()[1])
os.wait()
"""
    with start(server.url, source) as program:
        assert program.communicate() == ("", "")
    assert (tmp_path / "log").read_text() == "." * 20
