"""Federates on the standard C++ and Java APIs. They live in a driver: the program in `cpp/` or `java/`."""

import ast
import os
import re
import select
import subprocess
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Self

import pytest

from .federate import Callback, Federate, HlaError, refused
from .server import ROOT, TIMEOUT

#: Where `clients/build-libraries` puts its results.
LIBRARIES = Path(os.environ.get("WSHLA_LIBRARIES") or ROOT / "target" / "libraries")
TAGGED_IN_HLA4 = {
    "unconditionalAttributeOwnershipDivestiture",
    "attributeOwnershipAcquisitionIfAvailable",
    "attributeOwnershipReleaseDenied",
    "attributeOwnershipDivestitureIfWanted",
}
# HLA 4 has a set of attributes in these, where the Web Services API has one.
ONE_ATTRIBUTE = {
    "informAttributeOwnership",
    "attributeIsNotOwned",
    "attributeIsOwnedByRTI",
    "confirmAttributeTransportationTypeChange",
}
_numbers = count()
# Python 3.11's parser can fail when two threads use it at once.
_parser_lock = threading.Lock()


class Driver:
    """A process that answers commands. It starts at the first one, and again after a crash.

    It inherits no environment variable but PATH.
    """

    def __init__(self, *command: object, **variables: object) -> None:
        self._command = [str(word) for word in command]
        self._variables = {name: str(value) for name, value in variables.items()}
        self._process: subprocess.Popen[str] | None = None

    def copy(self, *wrapper: str, **variables: object) -> Self:
        """Another process of this program, which the wrapper command runs."""
        return type(self)(*wrapper, *self._command, **variables)

    def ask(self, *command: Any) -> Any:
        if not self._process:
            environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8"} | self._variables
            pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            self._process = subprocess.Popen(self._command, text=True, env=environment, **pipes)
        with suppress(BrokenPipeError):
            print(_words(command), file=self._process.stdin, flush=True)
        is_ready = select.select([self._process.stdout], [], [], TIMEOUT)[0]
        if not (answer := is_ready and self._process.stdout.readline()):
            self._process.kill()
            pytest.fail(f"the driver did not answer {command}; its exit status is {self._wait()}")
        with _parser_lock:
            exception, result = ast.literal_eval(answer)
        if exception:
            raise HlaError(exception, result)
        return result

    def is_running(self) -> bool:
        return self._process is not None

    def close(self) -> None:
        """Ends the program, with whatever federates it has left. It must exit cleanly."""
        if self._process:
            assert self._wait() == 0

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._wait()

    def _wait(self) -> int:
        process, self._process = self._process, None
        with process:
            try:
                process.communicate(timeout=TIMEOUT)
            finally:
                process.kill()
        return process.returncode


def _words(value: Any) -> str:
    match value:
        case bool():
            return f"?{value}"
        case int():
            return f"i{value}"
        case float():
            return f"f{value}"
        case bytes():
            return f"b{value.hex()}"
        case str() | Path():
            return f"s{str(value).encode('utf-32-be').hex()}"
        case dict():
            return _words(value.items())
    return " ".join([f"[{len(value)}", *map(_words, value)])


class DriverFederate(Federate):
    """It is not connected at first. Its `settings` go to every `connect`."""

    def __init__(self, driver: Driver, edition: int, model: str, settings: str) -> None:
        super().__init__()
        self.driver, self.edition, self.model = driver, edition, model
        self._settings = settings
        self._number = next(_numbers)
        self.ask("open", edition)

    def ask(self, verb: str, *arguments: Any) -> Any:
        return self.driver.ask(verb, self._number, *arguments)

    def connect(self, settings: str = "", address: str = "", password: str = "") -> Any:
        """Only HLA 4 has an address, a password and a result."""
        both = ",".join(filter(None, [self._settings, settings]))
        return self.ask("connect", f"Hla{self.model.title()}", both, address, password)

    def call(self, service: str, *arguments: Any) -> Any:
        if self.edition == 2025:
            service, arguments = _in_hla4(service, arguments)
        if service == "unpublishObjectClassAttributes" and len(arguments) == 1:
            service = "unpublishObjectClass"
        return self.call_method(service, [argument for argument in arguments if argument is not None])

    def call_method(self, service: str, arguments: list[Any]) -> Any:
        """Calls the method that the language has for a service."""
        return self.ask("call", service, arguments)

    def fetch(self) -> list[Callback]:
        """With evoked callbacks, it evokes one."""
        return [_as_in_soap(*callback) for callback in self.ask("fetch", 0.1)]

    def flush(self) -> None:
        # No client can answer this by itself, and the RTI takes a federate's calls in order.
        with refused("FederationExecutionDoesNotExist"):
            self.destroyFederationExecution("none")

    def leave(self) -> None:
        if self.driver.is_running():
            super().leave()
            self.ask("close")


def _in_hla4(service: str, arguments: tuple[Any, ...]) -> tuple[str, tuple[Any, ...]]:
    if switch := re.fullmatch("(enable|disable)(.*Switch)", service):
        return f"set{switch[2]}", (switch[1] == "enable",)
    if service in TAGGED_IN_HLA4 and len(arguments) == 2:
        return service, (*arguments, b"")
    if service.endswith("MultipleObjectInstanceName"):
        return f"{service}s", arguments
    if service == "queryAttributeOwnership":
        return service, (arguments[0], {arguments[1]})
    if service == "getAvailableDimensionsForClassAttribute":
        return "getAvailableDimensionsForObjectClass", arguments[:1]
    return service, arguments


def _as_in_soap(name: str, arguments: tuple[Any, ...]) -> Callback:
    if name in ONE_ATTRIBUTE and isinstance(arguments[1], set):
        [attribute] = arguments[1]
        return Callback(name, (arguments[0], attribute, *arguments[2:]))
    return Callback(name, arguments)
