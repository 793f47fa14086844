"""Federates on Pitch's Java clients. They live in one JVM, which runs `java/Driver.java`."""

import ast
import os
import re
import select
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest

from .federate import Callback, Federate, HlaError
from .server import HOST, TIMEOUT, running

SOURCES = Path(__file__).parents[1] / "java"
VARIABLE = "WSHLA_FEDPRO_CLASSPATH"
PACKAGES = {2010: "hla.rti1516e", 2025: "hla.rti1516_2025"}

# The method for an operation, where it has another name or needs a hint to tell it from its overloads.
METHODS = {
    "createFederationExecution": ("createFederationExecution", "[],String"),
    "requestObjectClassAttributeValueUpdate": ("requestAttributeValueUpdate", "ObjectClass"),
    "requestObjectInstanceAttributeValueUpdate": ("requestAttributeValueUpdate", "ObjectInstance"),
}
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


class Jvm:
    def __init__(self, process: subprocess.Popen[str], classpath: str) -> None:
        self._process, self.classpath = process, classpath

    def ask(self, *command: Any) -> Any:
        print(_words(command), file=self._process.stdin, flush=True)
        if not select.select([self._process.stdout], [], [], TIMEOUT)[0]:
            self._process.kill()
            pytest.fail(f"Java did not answer {command}")
        exception, result = ast.literal_eval(self._process.stdout.readline())
        if exception:
            raise HlaError(exception, result)
        return result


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
            return f"s{str(value).encode().hex()}"
        case dict():
            return _words(value.items())
    return " ".join([f"[{len(value)}", *map(_words, value)])


def _classpath(folder: Path) -> str:
    if given := os.environ.get(VARIABLE):
        return given
    if not shutil.which("mvn"):
        pytest.skip(f"Pitch's clients need Maven or {VARIABLE}")
    file = folder / "classpath"
    goal = "-Ppitch", "dependency:build-classpath", f"-Dmdep.outputFile={file}"
    maven = subprocess.run(["mvn", "--batch-mode", "--quiet", *goal], cwd=SOURCES, capture_output=True, text=True)
    if maven.returncode:
        cause = maven.stdout.strip().partition("\n")[0]
        pytest.skip(f"{VARIABLE} is not set, and Maven could not fetch Pitch's clients: {cause}")
    return file.read_text()


@contextmanager
def start(folder: Path) -> Iterator[Jvm]:
    classpath = f"{folder}{os.pathsep}{_classpath(folder)}"
    sources = SOURCES.glob("*.java")
    subprocess.run(["javac", "-Xlint:all,-path", "-Werror", "-cp", classpath, "-d", folder, *sources], check=True)
    command = "java", "-XX:TieredStopAtLevel=1", "-cp", classpath, "Driver"
    with running(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder) as process:
        yield Jvm(process, classpath)


class JavaFederate(Federate):
    def __init__(self, jvm: Jvm, port: int, edition: int, protocol: str, more: str = "") -> None:
        super().__init__()
        self.edition = edition
        self._jvm = jvm
        self._id = jvm.ask("open", PACKAGES[edition])
        settings = {"hostname": HOST, "port": port, "protocol": protocol}
        self._settings = ",".join(f"FedPro.connect.{name}={value}" for name, value in settings.items())
        self.connect(more)

    def connect(self, settings: str) -> None:
        self._jvm.ask("connect", self._id, f"{self._settings},{settings}")

    def call(self, service: str, *arguments: Any) -> Any:
        if self.edition == 2025:
            service, arguments = _in_hla4(service, arguments)
        if service.startswith("subscribe"):
            if any(argument is True for argument in arguments):
                service = re.sub("(WithRegions)?$", r"Passively\1", service, count=1)
            arguments = tuple(argument for argument in arguments if not isinstance(argument, bool))
        if service == "unpublishObjectClassAttributes" and len(arguments) == 1:
            service = "unpublishObjectClass"
        given = [argument for argument in arguments if argument is not None]
        return self._jvm.ask("call", self._id, *METHODS.get(service, (service, "")), given)

    def fetch(self) -> list[Callback]:
        return [_as_in_soap(*callback) for callback in self._jvm.ask("evoke", self._id, 0.1)]


def _in_hla4(service: str, arguments: tuple[Any, ...]) -> tuple[str, tuple[Any, ...]]:
    if switch := re.fullmatch("(enable|disable)(.*Switch)", service):
        return f"set{switch[2]}", (switch[1] == "enable",)
    if service in TAGGED_IN_HLA4:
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
