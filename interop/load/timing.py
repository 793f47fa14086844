"""Times each feature through each client and each command, at two sizes. It prints microseconds for each object."""

import argparse
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from harness.json_api import JsonClient
from harness.network import eventually
from harness.server import BINARIES, Server, running, serve

from .clients import CLIENTS, Python, create
from .features import FEATURES, POSE, Workload

Work = tuple[str, Callable[[], object]]
# zeep takes over a millisecond for each call.
SIZES = {"soap": 300}


def through_client(server: Server, client: str, size: int, _: Path) -> Iterator[Work]:
    create(server, "yard")
    workload = Workload(partial(CLIENTS[client], server, "yard"), size)
    yield from ((feature.__name__.replace("_", " "), partial(feature, workload)) for feature in FEATURES)
    workload.leave()


def through_commands(server: Server, _: str, size: int, folder: Path) -> Iterator[Work]:
    def command(line: str) -> list[object]:
        return [BINARIES / "wshla", *line.split(), *([] if line.startswith("export") else ["--url", server.url])]

    def run(line: str) -> None:
        subprocess.run(command(line), check=True, cwd=folder, stdout=subprocess.DEVNULL)

    for name in "yard", "copy":
        create(server, name)
    with ExitStack() as stack:
        quiet = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        recorder = stack.enter_context(running(*command("record yard yard.mcap"), **quiet))
        eventually(lambda: JsonClient(server).request("GET", "/v1/federations/yard/status")["watchers"])
        workload = Workload(partial(Python, server, "yard"), size)
        workload.register()
        workload.update()
        recorder.send_signal(signal.SIGINT)
        recorder.wait()
        for line in "ls yard --objects", "why yard", f"tail yard --count {size}", "export yard.mcap":
            yield line.split()[0], partial(run, line)
        yield "replay", partial(run, "replay yard.mcap again --speed max")
        far = Python(server, "copy", "far")
        far.one("subscribeObjectClassAttributes", POSE)
        stack.enter_context(running(*command("bridge yard copy"), **quiet))
        yield "bridge objects", partial(far.expect, "discoverObjectInstance", size)
        yield "bridge updates", lambda: (workload.update(), far.expect("reflectAttributeValues", size))
        far.leave()
        workload.leave()


def measure(interface: str, size: int) -> dict[str, float]:
    client, _, gateway = interface.partition("+")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(serve(folder / "data", "--log", "error"))
        if gateway:
            server = stack.enter_context(serve(folder / "gateway", "--log", "error", "--upstream", server.url))
        costs = {}
        for name, work in (through_commands if client == "commands" else through_client)(server, client, size, folder):
            start = time.perf_counter()
            work()
            costs[name] = (time.perf_counter() - start) / size * 1e6
        return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("interfaces", nargs="*", default=[*CLIENTS, "python+gateway", "json+gateway", "commands"])
    parser.add_argument("--size", type=int, help="the smaller number of objects [default: 5000, or 300 for SOAP]")
    options = parser.parse_args()
    for interface in options.interfaces:
        size = options.size or SIZES.get(interface, 5000)
        small, large = measure(interface, size), measure(interface, size * 10)
        print(f"{interface:<20}{size:>10}{size * 10:>10}")
        print(*(f"  {name:<18}{small[name]:>10.1f}{large[name]:>10.1f}" for name in small), sep="\n", flush=True)


main()
