"""The fixtures that every test can use."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest

pytest.register_assert_rewrite("harness", "scenarios")

from harness import cpp, java, soap  # noqa: E402
from harness.driver import Driver, DriverFederate  # noqa: E402
from harness.federate import Federate  # noqa: E402
from harness.json_api import JsonClient, JsonFederate  # noqa: E402
from harness.relay import Relay, relay_to  # noqa: E402
from harness.server import HOST, Server, serve  # noqa: E402


@pytest.fixture
def server(tmp_path: Path, request: pytest.FixtureRequest) -> Iterator[Server]:
    """With the parameter "gateway", "adapter" or "adapter-without-mom", it stands in front of a second server."""
    with ExitStack() as stack:
        server = stack.enter_context(serve(tmp_path / "data"))
        if front := getattr(request, "param", None):
            upstream = ("--upstream", server.url) if front == "gateway" else cpp.as_upstream(server, front == "adapter")
            server = stack.enter_context(serve(tmp_path / "gateway", *upstream))
        yield server


@pytest.fixture
def guarded(tmp_path: Path) -> Iterator[tuple[Server, str]]:
    """A server that needs a token, and one of its tokens, for a federate."""
    with serve(tmp_path) as server:
        token = server.issue_token("federate")
    with serve(tmp_path, "--tokens") as server:
        yield server, token


@pytest.fixture
def relay(server: Server) -> Iterator[Relay]:
    with relay_to(server) as relay:
        yield relay


@pytest.fixture(scope="session")
def test_data() -> Path:
    return Path(os.environ.get("WSHLA_TEST_DATA") or pytest.skip("WSHLA_TEST_DATA is not set"))


@pytest.fixture(scope="session")
def rpr_modules(test_data: Path) -> list[Path]:
    modules = sorted((test_data / "foms" / "rpr2-modules").glob("*.xml"))
    assert len(modules) == 14
    return modules


@pytest.fixture(scope="session")
def ieee_wsdl(test_data: Path) -> Path:
    return test_data / "standard" / "2010" / "hla1516e.wsdl"


@pytest.fixture(scope="session")
def drivers(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Callable[[str, int], Driver]]:
    """Gives the driver for a library and an edition. The tests share it."""

    @cache
    def build(library: str, edition: int | None) -> Driver:
        driver = cpp.build(edition) if edition else java.build(library, tmp_path_factory.mktemp(library))
        stack.callback(driver.close)
        return driver

    with ExitStack() as stack:
        # One Java program serves both editions.
        yield lambda library, edition: build(library, edition if library == "cpp" else None)


@pytest.fixture
def unconnected(drivers: Callable[[str, int], Driver]) -> Iterator[Callable[..., DriverFederate]]:
    """Makes a federate on one of the clients in `harness.clients`. It leaves when the test ends.

    With a wrapper command or environment variables, it has a process of its own. A test must list its server before
    this fixture, so that the server is still there when the federate leaves.
    """

    def unconnected(client: str, settings: str = "", wrapper: Sequence[str] = (), **variables: object) -> Federate:
        library, edition, form = client.split("-")
        driver = drivers(library, int(edition))
        if wrapper or variables:
            driver = driver.copy(*wrapper, **variables)
            stack.callback(driver.close)
        kind = cpp.CppFederate if library == "cpp" else java.JavaFederate
        federate = kind(driver, int(edition), "evoked" if library == "pitch" else form, settings)
        stack.callback(federate.leave)
        return federate

    with ExitStack() as stack:
        yield unconnected


@pytest.fixture
def connect(
    server: Server, unconnected: Callable[..., DriverFederate], request: pytest.FixtureRequest
) -> Iterator[Callable[..., Federate]]:
    """Connects a new federate by a client named here or in `harness.clients`. It leaves when the test ends."""

    def connect(client: str, port: int = server.port, settings: str = "") -> Federate:
        match client.split("-"):
            case ["json"]:
                return leaving(JsonFederate(JsonClient(Server(port), "values=raw")))
            case ["soap", "served"]:
                return leaving(soap.SoapFederate(Server(port), soap.load(f"{server.url}/soap?wsdl")))
            case ["soap", "ieee"]:
                return leaving(soap.SoapFederate(Server(port), soap.load(request.getfixturevalue("ieee_wsdl"))))
            case ["pitch", _, protocol]:
                federate = unconnected(client, java.fedpro_settings(port, protocol))
            case _:
                federate = unconnected(client, f"ws://{HOST}:{port}")
        federate.connect(settings)
        return federate

    def leaving(federate: Federate) -> Federate:
        stack.callback(federate.leave)
        return federate

    with ExitStack() as stack:
        yield connect
