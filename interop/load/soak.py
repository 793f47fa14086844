"""Federates of every kind join, work, and resign or are killed, while one keeps advancing time.

Each minute it prints how federates ended, the longest step, and the resource usage of the server and its gateway.
"""

import argparse
import multiprocessing
import os
import random
import re
import signal
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from harness.server import Server, serve

from .clients import Client, Json, Python, Soap, TypeScript, create
from .features import POSE, pose

WORKERS = 8
STEP_SECONDS = 0.1


def step(client: Client, to: float) -> None:
    client.one("timeAdvanceRequest", {"time": to})
    client.expect("timeAdvanceGrant")


def enable_time_management(client: Client) -> float:
    client.one("enableTimeRegulation", {"lookahead": 1.0})
    client.expect("timeRegulationEnabled")
    client.one("enableTimeConstrained")
    client.expect("timeConstrainedEnabled")
    return float(client.one("queryLogicalTime"))


def work(join: partial[Client], crashes: bool) -> None:
    """One federate from join to exit, in a process group of its own."""
    os.setpgrp()
    random.seed()
    client = join()
    client.one("publishObjectClassAttributes", POSE)
    region = client.one("createRegion", {"dimensions": ["Aisle"]})
    client.one("setRangeBounds", {"region": region, "dimension": "Aisle", "bounds": {"lower": 0, "upper": 9}})
    client.one("commitRegionModifications", {"regions": [region]})
    client.one(
        "subscribeObjectClassAttributesWithRegions",
        {"class": "Crate", "regions": [{"attributes": ["Pose"], "regions": [region]}]},
    )
    crates = client.many("registerObjectInstance", [{"class": "Crate"}] * random.randint(1, 40))
    client.one("unconditionalAttributeOwnershipDivestiture", {"object": crates.pop(), "attributes": ["Pose"]})
    now = enable_time_management(client)
    for steps in range(1, random.randint(5, 80)):
        client.many("updateAttributeValues", [pose(name) | {"time": now + steps + 1} for name in crates[:3]])
        step(client, now + steps)
    if crashes:
        os.killpg(0, signal.SIGKILL)
    client.leave()


def resource_usage(server: Server) -> str:
    status = Path(f"/proc/{server.pid}/status").read_text()
    kib, threads = (int(re.search(rf"{field}:\s*(\d+)", status)[1]) for field in ("VmRSS", "Threads"))
    return f"{kib / 1024:.1f} MiB, {threads} threads, {len(os.listdir(f'/proc/{server.pid}/fd'))} files"


def step_forever(server: Server, longest: "multiprocessing.sharedctypes.Synchronized[float]") -> None:
    client = Python(server, "yard", "clock")
    client.one("subscribeObjectClassAttributes", POSE)
    now = enable_time_management(client)
    while True:
        start, now = time.monotonic(), now + 1
        step(client, now)
        longest.value = max(longest.value, time.monotonic() - start)
        time.sleep(STEP_SECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minutes", type=int, nargs="?", default=60)
    minutes = parser.parse_args().minutes
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        options = "--log", "error", "--resume-window", 1, "--idle-timeout", 3
        server = stack.enter_context(serve(folder / "data", *options))
        gateway = stack.enter_context(serve(folder / "gateway", *options, "--upstream", server.url))
        create(server, "yard")
        secure = partial(Python, scheme="wss", ca=folder / "data" / "tls" / "ca.pem")
        kinds = [(kind, server) for kind in (Python, partial(Python, scheme="tcp"), secure, Json, Soap)]
        kinds = [*kinds, (Python, gateway), (Json, gateway)] * 3 + [(TypeScript, server)]
        # The workers inherit the WSDL, which is slow to load.
        Soap(server, "yard", "first").leave()
        longest, outcomes, workers = multiprocessing.Value("d", 0.0), Counter[str](), []
        clock = multiprocessing.Process(target=step_forever, args=(server, longest), daemon=True)
        clock.start()
        for minute in range(1, minutes + 1):
            end = time.monotonic() + 60
            while time.monotonic() < end:
                for ended in [worker for worker in workers if not worker.is_alive()]:
                    workers.remove(ended)
                    outcomes[{0: "resigned", -signal.SIGKILL: "killed"}.get(ended.exitcode, "failed")] += 1
                if len(workers) < WORKERS:
                    (kind, endpoint), name = random.choice(kinds), f"worker {random.getrandbits(48)}"
                    arguments = partial(kind, endpoint, "yard", name), random.random() < 0.15
                    workers.append(multiprocessing.Process(target=work, args=arguments, daemon=True))
                    workers[-1].start()
                time.sleep(STEP_SECONDS)
            held = f"{resource_usage(server)}; gateway {resource_usage(gateway)}"
            print(f"{minute} min: {dict(outcomes)}, longest step {longest.value:.1f} s; {held}", flush=True)
            assert clock.is_alive() and longest.value, "time has stalled"
            longest.value = 0
        for worker in workers:
            worker.join()
        clock.kill()
        assert not outcomes["failed"]


main()
