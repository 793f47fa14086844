"""The Java driver, on wshla's jar or on Pitch's clients."""

import os
import re
import subprocess
from pathlib import Path
from typing import Any

import pytest

from .driver import LIBRARIES, Driver, DriverFederate
from .network import need
from .server import HOST, ROOT

SOURCES = ROOT / "interop" / "java"
QUICK_START = "-XX:TieredStopAtLevel=1"
PACKAGES = {2010: "hla.rti1516e", 2025: "hla.rti1516_2025"}

# The method for an operation, where it has another name or needs a hint to tell it from its overloads.
METHODS = {
    "createFederationExecution": ("createFederationExecution", "[],String"),
    "joinFederationExecution": ("joinFederationExecution", "[]"),
    "requestObjectClassAttributeValueUpdate": ("requestAttributeValueUpdate", "ObjectClass"),
    "requestObjectInstanceAttributeValueUpdate": ("requestAttributeValueUpdate", "ObjectInstance"),
}


def classpath(library: str) -> str:
    """The library is "java" for wshla's, or "pitch"."""
    if library == "pitch":
        return os.environ.get("WSHLA_FEDPRO_CLASSPATH") or pytest.skip("WSHLA_FEDPRO_CLASSPATH is not set")
    jar = LIBRARIES / "java" / "wshla.jar"
    return str(jar) if jar.exists() else pytest.skip("the Java library has not been built; run clients/build-libraries")


def fedpro_settings(port: int, protocol: str) -> str:
    settings = {"hostname": HOST, "port": port, "protocol": protocol}
    return ",".join(f"FedPro.connect.{name}={value}" for name, value in settings.items())


def compile_sources(library: str, folder: Path) -> str:
    """Gives the class path."""
    path = f"{folder}{os.pathsep}{classpath(library)}"
    options = f"-J{QUICK_START}", "-Xlint:all,-path", "-Werror", "-cp", path, "-d", folder
    subprocess.run([need("javac"), *options, *SOURCES.glob("*.java")], check=True)
    return path


def build(library: str, folder: Path) -> Driver:
    return Driver("java", QUICK_START, "-cp", compile_sources(library, folder), "Driver")


class JavaFederate(DriverFederate):
    def call_method(self, service: str, arguments: list[Any]) -> Any:
        if service.startswith("subscribe"):
            if any(argument is True for argument in arguments):
                form = "Universally" if "Directed" in service else "Passively"
                service = re.sub("(WithRegions)?$", rf"{form}\1", service, count=1)
            arguments = [argument for argument in arguments if not isinstance(argument, bool)]
        if service == "createFederationExecutionWithMIM" and self.edition == 2010:
            return self.ask("call", "createFederationExecution", arguments, "")
        method, hint = METHODS.get(service, (service, ""))
        return self.ask("call", method, arguments, hint)
