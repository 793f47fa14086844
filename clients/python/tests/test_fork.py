"""Federates in programs that fork, each in a process of its own."""

import os
import signal
from itertools import islice

import pytest

import wshla

WORKER = """
import concurrent.futures, multiprocessing
def work(_=None):
    global federate
    federate = wshla.join("road", url, name="worker")
    send()
def send():
    for number in range(100):
        federate.send("Radio", {"Text": str(number)})
def work_in_a_thread():
    global federate
    federate = wshla.join("road", url, name="worker")
    threading.Thread(target=lambda: (threading.main_thread().join(), send())).start()
fork = multiprocessing.get_context("fork")
"""


@pytest.mark.parametrize(
    ("source", "resigns"),
    [
        ("fork.Process(target=work).start()", True),
        ("fork.Process(target=work_in_a_thread).start()", True),
        ("with concurrent.futures.ProcessPoolExecutor(1, fork) as pool: pool.submit(work).result()", True),
        ("with fork.Pool(1) as pool: pool.map(work, [0])", False),
    ],
    ids=["process", "thread", "executor", "pool"],
)
def test_a_worker_that_never_closes_its_federate_still_sends_all(start, members, join, server, source, resigns):
    alice = join("alice")
    alice.subscribe_interactions("Radio")
    with start(server.url, WORKER + source) as program:
        assert (program.communicate(), program.returncode) == (("", ""), 0)
    heard = (event.values["Text"] for event in alice.events(timeout=60) if isinstance(event, wshla.Interaction))
    assert list(islice(heard, 100)) == [str(number) for number in range(100)]
    assert not resigns or members(alice) == ["alice"]


@pytest.mark.parametrize("scheme", ["ws", "tls"])
@pytest.mark.parametrize(
    "joining",
    ["f = wshla.join('road', url, name='bob', ca=ca)", "f = asyncio.run(join())"],
    ids=["blocking", "asyncio"],
)
def test_an_orphan_does_not_keep_the_link_of_a_killed_federate_open(start, modules, tmp_path, scheme, joining):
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
        start(server.url.replace("http", scheme), source) as bob,
    ):
        orphan = int(bob.stdout.readline())
        try:
            bob.kill()
            bob.wait()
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
