"""The service catalogue, as `clients/catalogue.json` describes it. Types are spelled as in Rust."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]
EDITIONS = 2010, 2025


@dataclass(frozen=True)
class Argument:
    """An argument of a service or callback, or a field of a record. Its name is in lower camel case."""

    name: str
    type: str


@dataclass(frozen=True)
class Callback:
    #: The standard's name, such as `attributeIsOwnedByRTI`.
    name: str
    #: The name in Rust, such as `AttributeIsOwnedByRti`.
    variant: str
    group: str
    description: str
    arguments: tuple[Argument, ...]


@dataclass(frozen=True)
class Service(Callback):
    result: str
    #: By edition, the names of the exceptions that the service declares.
    exceptions: dict[int, list[str]]


@dataclass(frozen=True)
class ExceptionKind:
    variant: str
    #: Its name by edition. Where 2010 lacks it, that is the name of the nearest that 2010 has.
    names: dict[int, str]


def _arguments(listed: list[dict[str, str]]) -> tuple[Argument, ...]:
    return tuple(Argument(**argument) for argument in listed)


def _by_edition(values: dict[str, Any]) -> dict[int, Any]:
    return {edition: values[str(edition)] for edition in EDITIONS}


def snake_case(name: str) -> str:
    """For the `variant` of an entry, or the name of an argument or a type."""
    return re.sub("(?<=.)(?=[A-Z])", "_", name).lower()


def inside(container: str, of: str) -> str | None:
    """`inside("Vec", "Vec<String>")` is "String". It is None for any other container."""
    return of[len(container) + 1 : -1] if of.startswith(f"{container}<") else None


_FILE = json.loads((ROOT / "clients" / "catalogue.json").read_text())

#: By the standard's name. An entry's position is its number in Rust.
SERVICES = {
    entry["name"]: Service(
        **entry | {"arguments": _arguments(entry["arguments"]), "exceptions": _by_edition(entry["exceptions"])}
    )
    for entry in _FILE["services"]
}
CALLBACKS = {
    entry["name"]: Callback(**entry | {"arguments": _arguments(entry["arguments"])}) for entry in _FILE["callbacks"]
}
EXCEPTIONS = [ExceptionKind(entry["variant"], _by_edition(entry["names"])) for entry in _FILE["exceptions"]]
#: A value's position is its number.
ENUMERATIONS: dict[str, list[str]] = {entry["name"]: entry["values"] for entry in _FILE["enumerations"]}
RECORDS = {entry["name"]: _arguments(entry["fields"]) for entry in _FILE["records"]}
HANDLES = sorted({*re.findall(r"\w+Handle\b", " ".join(service.result for service in SERVICES.values()))})
HANDLES.append("MessageRetractionHandle")
