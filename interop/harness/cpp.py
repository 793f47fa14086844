"""The C++ driver, on wshla's libraries."""

import os
import subprocess
from pathlib import Path
from typing import Any

import pytest

from .driver import LIBRARIES, Driver, DriverFederate
from .server import ROOT, Server

# It outlasts a run, so that only what has changed is compiled again.
BUILD = LIBRARIES / "cpp-driver"

ADAPTER = LIBRARIES / "cpp" / "libexec" / "wshla-adapter"
RTI_LIBRARY = LIBRARIES / "cpp" / "lib" / "librti1516e.so"

# The driver takes every argument. These are the defaults, with ... for an argument that has none.
DEFAULTS = {
    "synchronizationPointAchieved": [..., True],
    "subscribeObjectClassAttributes": [..., ..., False, ""],
    "subscribeObjectClassAttributesWithRegions": [..., ..., False, ""],
    "subscribeObjectClassDirectedInteractions": [..., ..., False],
    "subscribeInteractionClass": [..., False],
    "subscribeInteractionClassWithRegions": [..., ..., False],
}
METHODS_IN_2010 = {
    "getTransportationTypeHandle": "getTransportationType",
    "getTransportationTypeName": "getTransportationName",
}


def require_libraries() -> None:
    if not (LIBRARIES / "cpp").exists():
        pytest.skip("the C++ libraries have not been built; run clients/build-libraries")


def as_upstream(rti: Server, has_mom: bool = True) -> tuple[object, ...]:
    """The options for a gateway that has wshla's own C++ library in a vendor's place."""
    require_libraries()
    settings = f"{rti.url},wshla.mom={str(has_mom).lower()}"
    return "--adapter", ADAPTER, "--upstream-library", RTI_LIBRARY, "--upstream-settings", settings


def build_program(target: str) -> Path:
    require_libraries()
    configure = "-S", ROOT / "interop" / "cpp", "-B", BUILD, f"-DCMAKE_PREFIX_PATH={LIBRARIES / 'cpp'}"
    subprocess.run(["cmake", *configure], check=True)
    subprocess.run(["cmake", "--build", BUILD, f"-j{os.cpu_count()}", "--target", target], check=True)
    return BUILD / target


def build(edition: int) -> Driver:
    return Driver(build_program(f"driver-{edition}"))


class CppFederate(DriverFederate):
    def call_method(self, service: str, arguments: list[Any]) -> Any:
        arguments = arguments + DEFAULTS.get(service, [])[len(arguments) :]
        if service.startswith("subscribe") and "Directed" not in service:
            # C++ asks whether a subscription is active, and the Web Services API whether it is passive.
            arguments = [not argument if isinstance(argument, bool) else argument for argument in arguments]
        if self.edition == 2010:
            service = METHODS_IN_2010.get(service, service)
        return super().call_method(service, arguments)
