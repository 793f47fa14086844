"""A federate on zeep."""

import base64
import struct
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import zeep
from lxml import etree
from lxml.builder import ElementMaker
from zeep.plugins import HistoryPlugin
from zeep.wsdl import Document
from zeep.xsd import CompoundValue

from .federate import Bounds, Callback, Federate, HlaError
from .server import TIMEOUT, Server, retry
from .wsdl import NAMESPACE

# The elements that hold an encoded HLAfloat64Time or interval.
TIMES = {"timeStamp", "logicalTime", "lookahead", "requestedLookahead", "queryLogicalTime", "queryLookahead"}
TIME = struct.Struct(">d")
HEADER = ElementMaker(namespace="urn:wshla:soap")


def load(wsdl: Path | str) -> Document:
    return Document(str(wsdl), zeep.Transport())


class SoapFederate(Federate):
    """It uses only what the WSDL describes, so its session travels in the cookie."""

    def __init__(self, server: Server, wsdl: Document, *plugins: zeep.Plugin) -> None:
        super().__init__()
        self._history = HistoryPlugin()
        transport = zeep.Transport(operation_timeout=TIMEOUT)
        transport.session.trust_env = False
        self._client = zeep.Client(wsdl, transport=transport, plugins=[self._history, *plugins])
        self._service = self._client.create_service(f"{{{NAMESPACE}}}WSAmbassadorServiceBinding", f"{server.url}/soap")
        self.connect("")

    def _request(self, operation: str, *arguments: Any, **fields: Any) -> Any:
        return self._service[operation](*arguments, **fields)

    def call(self, service: str, *arguments: Any) -> Any:
        request = self._client.get_element(f"{{{NAMESPACE}}}{service}")
        try:
            return _plain(service, self._request(service, **_fields(request, arguments)))
        except zeep.exceptions.Fault as fault:
            name = "Fault" if fault.detail is None else etree.QName(fault.detail[0]).localname
            raise HlaError(name.removesuffix("Exception"), fault.message) from None

    def fetch(self) -> list[Callback]:
        array = self._request("evokeMultipleCallbacks", 100).callbackArray
        # zeep cannot tell callbacks without arguments apart, so the names come from the XML.
        elements = self._history.last_received["envelope"].iterfind(".//{*}callback/*")
        names = [etree.QName(element).localname for element in elements]
        callbacks = zip(names, array.callback if array else [], strict=True)
        return [Callback(name, _arguments(callback[name])) for name, callback in callbacks]


class RetryingSoapFederate(SoapFederate):
    """It numbers its requests with wshla's header, and repeats one whose connection fails."""

    def __init__(self, server: Server, wsdl: Document) -> None:
        self._sequence = count(1)
        super().__init__(server, wsdl)

    def _request(self, operation: str, *arguments: Any, **fields: Any) -> Any:
        headers = [HEADER.sequence(str(next(self._sequence))), HEADER.wait("1")]
        return retry(partial(super()._request, operation, *arguments, _soapheaders=headers, **fields), OSError)


def _fields(element: zeep.xsd.Element, values: tuple[Any, ...]) -> dict[str, Any]:
    children = element.type.elements
    assert len(values) <= len(children), f"too many values for {element.name}"
    return {name: _typed(child, value) for (name, child), value in zip(children, values, strict=False)}


def _typed(element: zeep.xsd.Element, value: Any) -> Any:
    match value:
        case float() if element.name in TIMES:
            return TIME.pack(value)
        case Path():
            return f"data:;name={value.name};base64,{base64.b64encode(value.read_bytes()).decode()}"
        case Bounds(lower, upper):
            return _fields(element, (upper, lower))
        case tuple():
            return _fields(element, value)
        case dict():
            return _typed(element, list(value.items()))
        case set() | list():
            [(name, item)] = element.type.elements
            return {name: [_typed(item, one) for one in value]}
    return value


def _arguments(record: CompoundValue | None) -> tuple[Any, ...]:
    return tuple(_plain(name, record[name]) for name in record or ())


def _plain(name: str, value: Any) -> Any:
    if isinstance(value, bytes) and name in TIMES:
        return TIME.unpack(value)[0]
    if isinstance(value, list):
        return (dict if name.endswith("ValuePair") else set)(_plain(name, item) for item in value)
    if not isinstance(value, CompoundValue):
        return value
    fields = _arguments(value)
    match value._xsd_type.name:
        case "RangeBounds":
            return Bounds(*reversed(fields))
        case "TimeQueryReturn":
            return fields[1] if value.timeIsValid else None
    return fields[0] if len(fields) == 1 else fields
