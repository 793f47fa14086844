"""Hosts on networks of their own, each a Linux network namespace. Nothing in them can reach this machine's network."""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pytest

from .server import HOST, TIMEOUT, Server, retry, running

# Debian keeps servers where an ordinary user's PATH does not look.
PATH = f"{os.environ['PATH']}{os.pathsep}/usr/sbin"


def eventually(holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + TIMEOUT
    while not holds():
        assert time.monotonic() < deadline, "it never came to hold"


def need(program: str) -> str:
    return shutil.which(program, path=PATH) or pytest.skip(f"{program} is not installed")


def tinyproxy(folder: Path, address: str, port: int, connect_port: int) -> tuple[object, ...]:
    """The command for a forward proxy. It asks for ann's password "secret", and allows CONNECT to one port."""
    configuration = folder / "tinyproxy.conf"
    rules = f"BasicAuth ann secret\nConnectPort {connect_port}\n"
    configuration.write_text(f"Port {port}\nListen {address}\nTimeout 600\nLogLevel Critical\n{rules}")
    return need("tinyproxy"), "-d", "-c", configuration


def nginx(folder: Path, server_block: str) -> tuple[object, ...]:
    """The command for an nginx with one server."""
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {folder}/nginx.pid; events {{}}
        http {{ access_log off; {paths} server {{ {server_block} }} }}""")
    return need("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"


@contextmanager
def reverse_proxy_on_loopback(server: Server, passes_websockets: bool) -> Iterator[int]:
    """Gives the port of an nginx, which answers 502 while the server is down."""
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    headers = "proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;" * passes_websockets
    block = f"listen {HOST}:{port}; location / {{ proxy_pass {server.url}; proxy_http_version 1.1; {headers} }}"
    with TemporaryDirectory() as folder, running(*nginx(Path(folder), block)):
        retry(lambda: socket.create_connection((HOST, port)), ConnectionRefusedError).close()
        yield port


@dataclass
class Host:
    """Its programs inherit no environment variable but PATH."""

    namespace: str
    stack: ExitStack

    @property
    def wrapper(self) -> list[str]:
        """The words that make a command run on this host."""
        return [need("ip"), "netns", "exec", self.namespace]

    def _command(self, command: tuple[object, ...]) -> list[str]:
        return [*self.wrapper, *map(str, command)]

    def run(self, *command: object, **variables: object) -> subprocess.CompletedProcess[str]:
        options = {"capture_output": True, "text": True, "timeout": TIMEOUT, "env": _environment(variables)}
        return subprocess.run(self._command(command), **options)

    def output(self, *command: object, **variables: object) -> str:
        done = self.run(*command, **variables)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def start(self, *command: object, **variables: object) -> subprocess.Popen[str]:
        options: dict[str, Any] = {"stdout": subprocess.PIPE, "env": _environment(variables)}
        return self.stack.enter_context(running(*self._command(command), **options))

    def await_listener(self, port: int) -> None:
        eventually(lambda: self.output("ss", "-Hltn", f"sport = :{port}"))


def _environment(variables: dict[str, object]) -> dict[str, str]:
    return {"PATH": PATH} | {name: str(value) for name, value in variables.items()}


def host(stack: ExitStack, name: str) -> Host:
    namespace = f"wshla-{os.getpid()}-{name}"
    made = subprocess.run([need("ip"), "netns", "add", namespace], capture_output=True, text=True)
    if made.returncode:
        pytest.skip(f"cannot make a network namespace: {made.stderr.strip()}")
    stack.callback(subprocess.run, [need("ip"), "netns", "delete", namespace], check=True)
    new = Host(namespace, stack)
    new.output("ip", "link", "set", "lo", "up")
    return new


def wire(name: str, ends: dict[str, Host]) -> None:
    """Connects two hosts, which `ends` lists by their addresses on the new link. No host forwards packets."""
    near, far = ends.values()
    near.output("ip", "link", "add", name, "type", "veth", "peer", "name", name, "netns", far.namespace)
    for address, end in ends.items():
        end.output("ip", "address", "add", f"{address}/24", "dev", name)
        end.output("ip", "link", "set", name, "up")
