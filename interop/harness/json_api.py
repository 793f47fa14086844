"""The JSON API over plain HTTP, with the standard library alone."""

import base64
import json
from http.client import HTTPConnection
from typing import Any

from .federate import Callback, Federate, HlaError
from .server import HOST, TIMEOUT, Server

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


class JsonFederate(Federate):
    """It uses raw values, and supports the services in `ARGUMENTS`."""

    def __init__(self, server: Server) -> None:
        super().__init__()
        self._client = JsonClient(server, "values=raw")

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
