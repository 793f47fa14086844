"""Times the start of an RPR federate over a slow link, in each language.

The federate creates the federation or finds it there, joins, enables time management, subscribes to every class,
registers its entities, and takes some steps. The federate layers register named entities in one call. C++ and Java look
up every handle of the FOM, and register unnamed objects one call at a time.

Each federate is given a `Job`, and reports the seconds since its start three times: when it has joined, when the RTI
has all its entities, and after its steps.
"""

import argparse
import json
import subprocess
import tempfile
import time
import xml.etree.ElementTree as ET
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TypedDict

import wshla
from harness import cpp, java
from harness.server import BINARIES, HOST, ROOT, running, serve

STEPS = 20


class Job(TypedDict):
    url: str
    module: str
    #: Each class, with the attributes or parameters that it declares.
    objects: dict[str, list[str]]
    interactions: dict[str, list[str]]
    entityClass: str
    names: list[str]
    steps: int


def classes(parent: ET.Element, kind: str, member: str, path: str = "") -> Iterator[tuple[str, list[str]]]:
    for element in parent.findall(f"{{*}}{kind}"):
        name = path + element.findtext("{*}name", "").strip()
        if path:
            yield name, [found.findtext("{*}name", "").strip() for found in element.findall(f"{{*}}{member}")]
        yield from classes(element, kind, member, f"{name}.")


def reports_of(command: list[object], given: str) -> Iterator[float]:
    with running(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        program.stdin.write(given)
        program.stdin.close()
        yield from map(float, program.stdout)
        assert program.wait() == 0


def in_program(command: list[object], job: Job) -> Iterator[float]:
    names = {"objects": list(job["objects"]), "interactions": list(job["interactions"])}
    return reports_of(command, json.dumps(job | names))


def in_python(job: Job) -> Iterator[float]:
    start = time.perf_counter()
    with wshla.join("rpr", url=job["url"], modules=[job["module"]], step=1) as federate:
        yield time.perf_counter() - start
        for name in job["objects"]:
            federate.subscribe_objects(name)
        for name in job["interactions"]:
            federate.subscribe_interactions(name)
        federate.register_all(job["entityClass"], job["names"])
        yield time.perf_counter() - start
        for step in range(job["steps"]):
            federate.advance(step + 1)
        yield time.perf_counter() - start


def in_standard_program(command: list[object], job: Job) -> Iterator[float]:
    """Each line of the input has `object` or `interaction`, a class, and its attributes or parameters."""
    arguments = job["url"], job["module"], job["entityClass"], len(job["names"]), job["steps"]
    kinds = {"object": job["objects"], "interaction": job["interactions"]}
    lines = (" ".join([kind, name, *members]) for kind, found in kinds.items() for name, members in found.items())
    return reports_of([*command, *arguments], "\n".join(lines))


def start_federate(language: str, job: Job, folder: Path) -> Iterator[float]:
    return {
        "rust": lambda: partial(in_program, [BINARIES / "examples" / "entities"]),
        "python": lambda: in_python,
        "typescript": lambda: partial(in_program, ["tsx", ROOT / "clients" / "js" / "scripts" / "entities.ts"]),
        "cpp": lambda: partial(in_standard_program, [cpp.build_program("entities")]),
        "java": lambda: partial(in_standard_program, ["java", "-cp", java.compile_sources("java", folder), "Entities"]),
    }[language]()(job)


def measure(language: str, is_first: bool, options: argparse.Namespace) -> str:
    fom = ET.parse(options.module).getroot()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(serve(folder / "data", "--log", "error"))
        if not is_first:
            stack.enter_context(wshla.join("rpr", url=server.url, modules=[options.module]))
        command = BINARIES / "wshla", "bench-relay", f"{HOST}:{server.port}", options.delay
        relay = stack.enter_context(running(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        url = f"http://{HOST}:{int(relay.stdout.readline())}"
        if options.gateway:
            url = stack.enter_context(serve(folder / "gateway", "--log", "error", "--upstream", url)).url
        job = Job(
            url=url,
            module=str(options.module.resolve()),
            objects=dict(classes(fom.find("{*}objects"), "objectClass", "attribute")),
            interactions=dict(classes(fom.find("{*}interactions"), "interactionClass", "parameter")),
            entityClass="BaseEntity.PhysicalEntity.Platform.Aircraft",
            names=[f"aircraft {number}" for number in range(options.count)],
            steps=STEPS,
        )
        reports = start_federate(language, job, folder)
        joined = next(reports)
        print(file=relay.stdin, flush=True)
        kilobytes = int(relay.stdout.readline()) / 1000
        registered, stepped = reports
        return f"{joined:>10.2f}{kilobytes:>12.0f}{registered:>16.2f}{(stepped - registered) / STEPS * 1000:>11.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("module", type=Path, help="the RPR FOM 2.0, in one file")
    parser.add_argument("languages", nargs="*", default=["rust", "python", "typescript", "cpp", "java"])
    parser.add_argument("--count", type=int, default=5000, help="the number of entities [default: 5000]")
    parser.add_argument("--delay", type=int, default=50, help="the round trip in milliseconds [default: 50]")
    parser.add_argument("--gateway", action="store_true", help="put a gateway on the federate's side of the link")
    options = parser.parse_args()
    print(f"{'':<20}{'joined (s)':>10}{'so far (KB)':>12}{'registered (s)':>16}{'step (ms)':>11}")
    for language in options.languages:
        for is_first in True, False:
            print(f"{language:<12}{'creates' if is_first else 'joins':<8}{measure(language, is_first, options)}")


main()
