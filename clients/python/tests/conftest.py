import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

import wshla

ROOT = Path(__file__).parents[3]


@pytest.fixture
def server():
    with wshla.Server() as server:
        yield server


@pytest.fixture
def modules():
    return [ROOT / "examples/road.xml", ROOT / "crates/federate/tests/trucks.xml"]


@pytest.fixture
def join(server, modules):
    """Joins a federate to the federation "road"."""
    with ExitStack() as stack:
        yield lambda name, **more: stack.enter_context(
            wshla.join("road", server.url, name=name, modules=modules, **more)
        )


@pytest.fixture
def start():
    """Starts a Python program, which has a server's URL in `url`."""
    # A shell's background job inherits an ignored SIGINT.
    prelude = "import asyncio, os, signal, sys, threading, wshla, wshla.aio\n"
    prelude += "signal.signal(signal.SIGINT, signal.default_int_handler)\n"

    def start(url, source):
        command = sys.executable, "-c", f"{prelude}url = {url!r}\n{source}"
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    return start


@pytest.fixture
def members():
    """Has a federate list the names of those in the federation "road"."""

    def members(federate):
        federate.rti.list_federation_execution_members("road")
        report = next(event for event in federate.events() if hasattr(event, "members"))
        return [member.name for member in report.members]

    return members
