"""One interface for every client. Each makes a batch of calls in the way that its users would.

Arguments are those of the JSON API, written in the order of the 2010 API.
"""

import re
import struct
import tempfile
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import wshla
from harness import soap
from harness.federate import Bounds, HlaError
from harness.json_api import JsonClient
from harness.server import TIMEOUT, Server
from harness.typescript import TypeScriptClient
from wshla.records import AttributeRegions, RangeBounds

Arguments = dict[str, Any]
BATCH = 500
FOM = Path(__file__).with_name("yard.xml")
_wsdl = cache(soap.load)


class Client(ABC):
    """The constructor joins the federation."""

    def __init__(self) -> None:
        self.received: Counter[str] = Counter()

    @abstractmethod
    def many(self, service: str, calls: list[Arguments]) -> list[Any]: ...

    @abstractmethod
    def fetch(self) -> list[str]:
        """The names of some callbacks, if any come soon."""

    def one(self, service: str, arguments: Arguments | None = None) -> Any:
        return self.many(service, [arguments or {}])[0]

    def expect(self, name: str, times: int = 1) -> None:
        deadline = time.monotonic() + TIMEOUT
        while self.received[name] < times:
            assert time.monotonic() < deadline, f"{self.received[name]} of {times} {name} came"
            self.received.update(self.fetch())
        self.received[name] -= times

    def save_or_restore(self, start: str, services: list[str], end: str) -> None:
        """Waits for the callback `start`, calls the services, and waits for the callback `end`."""
        self.expect(start)
        for service in services:
            self.one(service)
        self.expect(end)

    def leave(self) -> None:
        self.one("resignFederationExecution", {"action": "CancelThenDeleteThenDivest"})
        self.one("disconnect")


def join_arguments(federation: str, name: str) -> Arguments:
    return {"name": name, "federateType": "load", "federation": federation, "modules": []}


def batches(calls: list[Arguments]) -> list[list[Arguments]]:
    return [calls[start : start + BATCH] for start in range(0, len(calls), BATCH)]


class Json(Client):
    def __init__(self, server: Server, federation: str, name: str) -> None:
        super().__init__()
        self._client = JsonClient(server)
        self.one("joinFederationExecution", join_arguments(federation, name))

    def many(self, service: str, calls: list[Arguments]) -> list[Any]:
        requests = ([{"id": 1, "method": service, "params": call} for call in batch] for batch in batches(calls))
        answers = [answer for batch in requests for answer in self._client.request("POST", "/v1/rpc", batch)]
        for error in (answer["error"] for answer in answers if "error" in answer):
            raise HlaError(error["data"]["exception"], error["message"])
        return [answer["result"] for answer in answers]

    def fetch(self) -> list[str]:
        return [callback["callback"] for callback in self._client.poll()]


class TypeScript(Client):
    """JSON over a WebSocket, from Node."""

    def __init__(self, server: Server, federation: str, name: str) -> None:
        super().__init__()
        self._client = TypeScriptClient(server, "typed")
        self.one("joinFederationExecution", join_arguments(federation, name))

    def many(self, service: str, calls: list[Arguments]) -> list[Any]:
        return [result for batch in batches(calls) for result in self._client.call_all(service, batch)]

    def fetch(self) -> list[str]:
        return [callback["callback"] for callback in self._client.poll()]

    def leave(self) -> None:
        super().leave()
        self._client.close()


class Soap(Client):
    def __init__(self, server: Server, federation: str, name: str) -> None:
        super().__init__()
        self._zeep = soap.SoapFederate(server, _wsdl(f"{server.url}/soap?wsdl"))
        self.one("joinFederationExecution", join_arguments(federation, name))

    def many(self, service: str, calls: list[Arguments]) -> list[Any]:
        operation = service.replace("requestClass", "requestObjectClass")
        return [self._zeep.call(operation, *map(self._argument, call.items())) for call in calls]

    @staticmethod
    def _argument(item: tuple[str, Any]) -> Any:
        match item:
            case "tag", text:
                return text.encode()
            case "bounds", bounds:
                return Bounds(**bounds)
            case "values", {"Pose": {"X": x, "Y": y, "Mark": mark}}:
                return {"Pose": struct.pack(">ddi", x, y, len(mark)) + mark.encode()}
            case "regions", [dict(), *_] as pairs:
                return [tuple(pair.values()) for pair in pairs]
        return item[1]

    def fetch(self) -> list[str]:
        return [callback.name for callback in self._zeep.fetch()]


class Python(Client):
    """The Federate Protocol, through the Rust client."""

    EVENTS = (
        ("Discovered", "discoverObjectInstance"),
        ("Updated", "reflectAttributeValues"),
        ("Removed", "removeObjectInstance"),
        ("wanted", "requestAttributeOwnershipRelease"),
        ("acquired", "attributeOwnershipAcquisitionNotification"),
    )

    def __init__(self, server: Server, federation: str, name: str, scheme: str = "ws", **options: Any) -> None:
        super().__init__()
        self._saves = tempfile.TemporaryDirectory()
        self._federate = wshla.join(
            federation, server.url.replace("http", scheme), name=name, saves=self._saves.name, **options
        )
        self._aisle = self._federate.rti.get_dimension_handle("Aisle")

    def many(self, service: str, calls: list[Arguments]) -> list[Any]:
        if service == "registerObjectInstance":
            return [self._federate.register(call["class"]).name for call in calls]
        method = getattr(self._federate.rti, re.sub("[A-Z]", lambda upper: f"_{upper[0].lower()}", service))
        try:
            return [method(**dict(map(self._argument, call.items()))) for call in calls]
        except wshla.HlaError as error:
            raise HlaError(type(error).__name__, str(error)) from None

    def _argument(self, item: tuple[str, Any]) -> tuple[str, Any]:
        match item:
            case "class", name:
                return "class_", self._federate.object_class(name)
            case "object", name:
                return "object", self._federate.objects[name]
            case "dimension", _:
                return "dimension", self._aisle
            case "dimensions", _:
                return "dimensions", [self._aisle]
            case "bounds", bounds:
                return "bounds", RangeBounds(**bounds)
            case "regions", [dict(), *_] as pairs:
                return "regions", [AttributeRegions(**pair) for pair in pairs]
        return item

    def fetch(self) -> list[str]:
        names, events = [], dict(self.EVENTS)
        for index in count():
            if index == BATCH or (event := self._federate.next_event(0 if index else 1)) is None:
                break
            name = event.change if isinstance(event, wshla.Ownership) else type(event).__name__
            names.append(events.get(name) or name[0].lower() + name[1:])
        return names

    def save_or_restore(self, start: str, services: list[str], end: str) -> None:
        self.expect(end)

    def leave(self) -> None:
        self._federate.close()
        self._saves.cleanup()


CLIENTS: dict[str, Callable[[Server, str, str], Client]] = {
    "python": Python,
    "typescript": TypeScript,
    "json": Json,
    "soap": Soap,
}


def create(server: Server, federation: str) -> None:
    module = {"name": FOM.name, "content": FOM.read_text()}
    client = JsonClient(server)
    client.call("createFederationExecution", {"federation": federation, "modules": [module]})
    client.call("disconnect", {})
