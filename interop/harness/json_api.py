"""The JSON API over plain HTTP, with the standard library alone."""

import base64
import json
from functools import partial
from http.client import HTTPConnection, HTTPException
from itertools import count
from typing import Any

from .federate import Bounds, Callback, Federate, HlaError
from .server import HOST, TIMEOUT, Server, retry
from .typescript import TypeScriptClient

ARGUMENTS = {
    "disconnect": [],
    "joinFederationExecution": ["name", "federateType", "federation", "modules"],
    "resignFederationExecution": ["action"],
    "synchronizationPointAchieved": ["label"],
    "publishObjectClassAttributes": ["class", "attributes"],
    "subscribeObjectClassAttributes": ["class", "attributes"],
    "reserveObjectInstanceName": ["name"],
    "registerObjectInstance": ["class", "name"],
    "updateAttributeValues": ["object", "values", "tag", "time"],
    "requestAttributeTransportationTypeChange": ["object", "attributes", "transportation"],
    "changeAttributeOrderType": ["object", "attributes", "order"],
    "enableTimeRegulation": ["lookahead"],
    "enableTimeConstrained": [],
    "timeAdvanceRequest": ["time"],
    "queryLogicalTime": [],
    "listFederationExecutions": [],
    "publishInteractionClass": ["class"],
    "deleteObjectInstance": ["object", "tag", "time"],
    "attributeOwnershipAcquisition": ["object", "attributes", "tag"],
    "attributeOwnershipDivestitureIfWanted": ["object", "attributes"],
    "createRegion": ["dimensions"],
    "setRangeBounds": ["region", "dimension", "bounds"],
    "commitRegionModifications": ["regions"],
    "subscribeInteractionClassWithRegions": ["class", "regions"],
    "sendInteractionWithRegions": ["class", "values", "regions", "tag", "time"],
    "requestFederationSave": ["label"],
    "federateSaveBegun": [],
    "federateSaveComplete": [],
    "requestFederationRestore": ["label"],
    "federateRestoreComplete": [],
}


class JsonClient:
    """One session, with the API's own names and arguments. `options` is the query that opens it."""

    def __init__(self, server: Server, options: str = "") -> None:
        self._connection = HTTPConnection(HOST, server.port, timeout=TIMEOUT)
        self._headers = {"Content-Type": "application/json"}
        self._last = 0
        self.session: str = self.request("POST", f"/v1/rti/connect?{options}")["session"]
        self._headers["Wshla-Session"] = self.session

    def request(self, method: str, path: str, body: Any = None) -> Any:
        self._connection.request(method, path, json.dumps(body).encode() if body else None, self._headers)
        response = self._connection.getresponse()
        answer = json.load(response)
        if response.status != 200:
            raise HlaError(answer.get("exception", response.reason), answer["message"])
        return answer

    def call(self, service: str, arguments: dict[str, Any]) -> Any:
        return self.request("POST", f"/v1/rti/{service}", arguments)

    def poll(self) -> list[dict[str, Any]]:
        answer = self.request("GET", f"/v1/callbacks?after={self._last}&wait=1")
        self._last = answer["last"]
        return answer["callbacks"]


class RetryingJsonClient(JsonClient):
    """It numbers its calls, and repeats a request whose connection fails."""

    def __init__(self, server: Server, options: str = "") -> None:
        super().__init__(server, options)
        self._sequence = count(1)

    def request(self, method: str, path: str, body: Any = None) -> Any:
        return retry(partial(self._request_once, method, path, body), OSError, HTTPException)

    def _request_once(self, method: str, path: str, body: Any) -> Any:
        try:
            return super().request(method, path, body)
        except (OSError, HTTPException):
            self._connection.close()
            raise

    def call(self, service: str, arguments: dict[str, Any]) -> Any:
        self._headers["Wshla-Sequence"] = str(next(self._sequence))
        try:
            return super().call(service, arguments)
        finally:
            del self._headers["Wshla-Sequence"]


class JsonFederate(Federate):
    """It supports the services in `ARGUMENTS`. Its client must use raw values."""

    def __init__(self, client: JsonClient | TypeScriptClient) -> None:
        super().__init__()
        self._client = client

    def call(self, service: str, *arguments: Any) -> Any:
        names = ARGUMENTS[service][: len(arguments)]
        return self._client.call(service, dict(zip(names, map(_to_json, arguments), strict=True)))

    def fetch(self) -> list[Callback]:
        return [
            Callback(callback.pop("callback"), tuple(_plain(*pair) for pair in callback.items() if pair[0] != "number"))
            for callback in self._client.poll()
        ]


def _to_json(value: Any) -> Any:
    match value:
        case bytes():
            return value.decode()
        case Bounds():
            return value._asdict()
        case set():
            return list(value)
        case dict():
            return {name: base64.b64encode(raw).decode() for name, raw in value.items()}
    return value


def _plain(name: str, value: Any) -> Any:
    match name, value:
        case "tag", str():
            return value.encode()
        case "values", dict():
            return {member: base64.b64decode(raw) for member, raw in value.items()}
        case "attributes", list():
            return set(value)
    return value
