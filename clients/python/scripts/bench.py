"""Times the Python client against the server at WSHLA_URL. Each run has two federates, in two processes.

python clients/python/scripts/bench.py [PATTERN] [REPEAT]
"""

import asyncio
import itertools
import multiprocessing
import random
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import wshla
from wshla import aio

MODULES = [Path(__file__).parents[2] / "bench.xml"]


class Case(NamedTuple):
    workload: str
    #: "raw" is the standard services, and "asyncio" is typed bytes. The others are typed values by name: "bytes", an
    #: array of doubles as a list ("doubles") or as a NumPy array ("numpy").
    api: str
    size: int
    repeats: int

    @property
    def member(self) -> str:
        return "Timed" if self.workload == "lockstep" else "Doubles" if self.api in ("doubles", "numpy") else "Opaque"

    def payloads(self) -> Iterator[Any]:
        """Noise, in a long cycle. The receiver makes the same, and compares each."""
        noise = random.Random(0)
        made: list[Any] = [
            [noise.random() for _ in range(self.size // 8)] if self.member == "Doubles" else noise.randbytes(self.size)
            for _ in range(251)
        ]
        if self.api == "numpy":
            made = list(np.array(made))
        return itertools.islice(itertools.cycle(made), self.repeats)


APIS = "raw", "bytes", "doubles", "numpy", "asyncio"
CASES = [
    *[Case("pingpong", api, 16, 5_000) for api in APIS],
    *[Case("stream", api, 256, 50_000 if api == "doubles" else 200_000) for api in APIS],
    *[Case("stream", api, 65_536, 1_000 if api == "doubles" else 5_000) for api in APIS],
    Case("lockstep", "bytes", 16, 5_000),
    Case("objects", "bytes", 0, 10_000),
    *[Case(workload, "numpy", size, 10) for workload in ("update_all", "get_all") for size in (8, 24)],
]
#: How many objects the workloads "update_all" and "get_all" update in each step. Only the second has a subscriber.
OBJECTS = 100_000


def check(event: Any, key: object, payload: object) -> None:
    if event.values[key] != payload:
        raise RuntimeError("a message was lost, repeated or damaged")


def check_array(event: Any, key: object, payload: Any) -> None:
    if event.array(key).tobytes() != payload.tobytes():
        raise RuntimeError("a message was lost, repeated or damaged")


def figure(case: Case, laps: list[float]) -> float:
    """The median round trip in µs after a tenth for warming up, or else a rate."""
    if case.workload == "pingpong":
        return 1e6 * statistics.median(b - a for a, b in itertools.pairwise(laps[len(laps) // 10 :]))
    return case.repeats / (time.perf_counter() - laps[0])


def run(case: Case, is_first: bool) -> float:
    if case.api == "asyncio":
        return asyncio.run(run_async(case, is_first))
    if case.workload in ("update_all", "get_all"):
        return run_steps(case, is_first)
    with wshla.join("bench", modules=MODULES, step=1 if case.workload == "lockstep" else None) as federate:
        rti, thing, payloads = federate.rti, federate.register("Thing"), case.payloads()
        federate.subscribe_objects("Thing")
        federate.subscribe_interactions("Ping")
        ping = federate.interaction_class("Ping")
        rti.publish_interaction_class(ping)
        federate.synchronize("start", 2)
        while federate.next_event(0):
            pass
        federate.synchronize("go", 2)

        is_ping = case.workload == "pingpong"
        key: object = case.member
        send: Callable[[Any, Any], object] = federate.send if is_ping else federate.update
        take: Callable[[], object] = federate.next_event
        target: object = "Ping" if is_ping else thing
        compare = check_array if case.api == "numpy" else check
        if case.api == "raw":
            send, take = rti.send_interaction if is_ping else rti.update_attribute_values, rti.next_callback
            target = ping.handle if is_ping else thing.handle
            key = (ping if is_ping else federate.object_class("Thing"))[case.member]

        laps = [time.perf_counter()]
        match case.workload, is_first:
            case "pingpong", _:
                for payload in payloads:
                    if not is_first:
                        compare(take(), key, payload)
                    send(target, {key: payload})
                    if is_first:
                        compare(take(), key, payload)
                    laps.append(time.perf_counter())
            case "stream", False:
                for payload in payloads:
                    send(target, {key: payload})
            case "stream", True:
                for payload in payloads:
                    compare(take(), key, payload)
            case "lockstep", _:
                for number, payload in enumerate(payloads, 1):
                    send(target, {key: payload})
                    check(federate.advance(number).events[-1], key, payload)
            case "objects", False:
                for _ in payloads:
                    federate.register("Thing")
            case "objects", True:
                while len(federate.objects) < case.repeats + 2:
                    take()
        result = figure(case, laps)
        federate.synchronize("done", 2)
        return result


def run_steps(case: Case, is_first: bool) -> float:
    """Values a second: the first federate updates an attribute of all its objects in each step."""
    name, has_reader = "Speed" if case.size == 8 else "Position", case.workload == "get_all"
    start = np.random.default_rng(0).random(OBJECTS if name == "Speed" else (OBJECTS, 3))
    with wshla.join("bench", modules=MODULES, step=1) as federate:
        if has_reader and not is_first:
            federate.subscribe_objects("Thing", [name])
        federate.synchronize("start", 2)
        things = federate.register_all("Thing", (f"{index:06}" for index in range(OBJECTS * is_first)))
        federate.synchronize("go", 2)
        laps = []
        for step in range(1, case.repeats + 3):
            laps.append(time.perf_counter())
            if is_first:
                federate.update_all(things, {name: start + step})
            federate.advance(step)
            if has_reader and not is_first:
                things = things or list(federate.objects.values())
                if federate.get_all(things, name).tobytes() != (start + step).tobytes():
                    raise RuntimeError("a value was lost or damaged")
        federate.synchronize("done", 2)
        # The first two steps warm up.
        return OBJECTS * case.repeats / (time.perf_counter() - laps[2])


async def run_async(case: Case, is_first: bool) -> float:
    async with aio.join("bench", modules=MODULES) as federate:
        thing, payloads, key = await federate.register("Thing"), case.payloads(), case.member
        await federate.subscribe_objects("Thing")
        await federate.subscribe_interactions("Ping")
        await federate.rti.publish_interaction_class(await federate.interaction_class("Ping"))
        await federate.synchronize("start", 2)
        while await federate.next_event(0):
            pass
        await federate.synchronize("go", 2)
        laps, is_ping = [time.perf_counter()], case.workload == "pingpong"
        for payload in payloads:
            if is_ping and not is_first:
                check(await federate.next_event(), key, payload)
            if is_ping or not is_first:
                await (federate.send("Ping", {key: payload}) if is_ping else federate.update(thing, {key: payload}))
            if is_first:
                check(await federate.next_event(), key, payload)
            laps.append(time.perf_counter())
        result = figure(case, laps)
        await federate.synchronize("done", 2)
        return result


def main(pattern: str = "", repeat: str = "3") -> None:
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for case in CASES:
            if re.search(pattern, name := f"{case.workload} {case.api} {case.size} B"):
                runs = [list(pool.map(run, [case] * 2, [True, False])) for _ in range(int(repeat))]
                figures = [first for first, _ in runs]
                print(f"{name:28}{statistics.median(figures):12,.0f} {'µs' if case.workload == 'pingpong' else '/s'}")


if __name__ == "__main__":
    main(*sys.argv[1:])
