"""What a WSDL says about the wire, and a check of SOAP traffic against it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import zeep
from lxml import etree

NAMESPACE = "http://standards.ieee.org/IEEE1516-2010/WSDL/v1"
XSD = "{http://www.w3.org/2001/XMLSchema}"
WSDL = "{http://schemas.xmlsoap.org/wsdl/}"
SOAP = "{http://schemas.xmlsoap.org/wsdl/soap/}"


class Element(NamedTuple):
    name: str
    is_nillable: bool
    occurrence: tuple[str, str]
    content: Any


class Operation(NamedTuple):
    action: str
    style: str
    uses: set[str]
    request: Element
    response: Element


def _local(name: str) -> str:
    return name.rpartition(":")[2]


class Wsdl:
    """The names of types and messages never reach the wire, so they are resolved away."""

    def __init__(self, document: bytes) -> None:
        self._root = etree.fromstring(document, etree.XMLParser(remove_comments=True))
        self.schema = self._root.find(f"{WSDL}types/{XSD}schema")
        self._elements = {node.get("name"): node for node in self.schema.iterfind(f"{XSD}element")}
        self._types = {node.get("name"): node for node in self.schema if node.tag != f"{XSD}element"}
        self._messages = {node.get("name"): node for node in self._root.iterfind(f"{WSDL}message")}
        self._ports = {node.get("name"): node for node in self._root.iterfind(f"{WSDL}portType/{WSDL}operation")}

    def operations(self) -> dict[str, Operation]:
        binding = self._root.find(f"{WSDL}binding")
        operations = {}
        for node in binding.iterfind(f"{WSDL}operation"):
            name, soap = node.get("name"), node.find(f"{SOAP}operation")
            style = soap.get("style", binding.find(f"{SOAP}binding").get("style"))
            uses = {body.get("use") for body in node.iter(f"{SOAP}body", f"{SOAP}fault")}
            [request], [response] = self._parts(name, "input"), self._parts(name, "output")
            operations[name] = Operation(soap.get("soapAction"), style, uses, request, response)
        return operations

    def faults(self, operation: str) -> set[Element]:
        return set(self._parts(operation, "fault"))

    def callbacks(self) -> dict[str, Element]:
        _, [(_, choices)] = self._content(self._types["Callback"])
        return {element.name: element for element in choices}

    def _parts(self, operation: str, kind: str) -> Iterator[Element]:
        for use in self._ports[operation].iterfind(WSDL + kind):
            for part in self._messages[_local(use.get("message"))].iterfind(f"{WSDL}part"):
                yield self._content(self._elements[_local(part.get("element"))])

    def _type(self, name: str) -> Any:
        return self._content(self._types[_local(name)]) if _local(name) in self._types else _local(name)

    def _content(self, node: etree._Element) -> Any:
        kind = etree.QName(node).localname
        children = [child for child in node if child.tag != f"{XSD}annotation"]
        occurrence = node.get("minOccurs", "1"), node.get("maxOccurs", "1")
        match kind, children:
            case "element", _:
                content = self._type(node.get("type")) if node.get("type") else self._content(*children)
                return Element(node.get("name"), node.get("nillable") == "true", occurrence, content)
            case "restriction", _:
                base = self._type(node.get("base"))
                return (base, frozenset((facet.tag, facet.get("value")) for facet in children)) if children else base
            case "choice", _:
                return occurrence, frozenset(map(self._content, children))
            case "sequence", _:
                return (occurrence, tuple(map(self._content, children))) if children else ()
            case "complexType" | "simpleType", [] | [_]:
                return self._content(*children) if children else ()
        raise ValueError(f"line {node.sourceline} has an unforeseen {kind}")


class ResponseValidator(zeep.Plugin):
    """Validates each response and each fault's detail, and records the operations and callbacks that worked."""

    def __init__(self, wsdl: Wsdl) -> None:
        self._wsdl = wsdl
        self._schema = etree.XMLSchema(etree.fromstring(etree.tostring(wsdl.schema)))
        self.operations: set[str] = set()
        self.callbacks: set[str] = set()

    def ingress(self, envelope: etree._Element, http_headers: Any, operation: Any) -> tuple[etree._Element, Any]:
        [content] = envelope.find("{*}Body")
        if etree.QName(content).localname == "Fault":
            [content] = content.find("detail")
            name = etree.QName(content).localname
            assert name in {fault.name for fault in self._wsdl.faults(operation.name)}, (operation.name, name)
        else:
            assert content.tag == f"{{{NAMESPACE}}}{operation.name}Response"
            self.operations.add(operation.name)
            self.callbacks |= {etree.QName(callback).localname for callback in content.iterfind(".//{*}callback/*")}
        self._schema.assertValid(content)
        return envelope, http_headers
