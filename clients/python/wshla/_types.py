"""The types of the public API that are plain Python."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

#: A logical time or an interval. It is an int in a federation with integer time.
Time: TypeAlias = float
Bytes: TypeAlias = bytes | bytearray | memoryview
Path: TypeAlias = str | os.PathLike[str]
#: For each dimension, a point, or a range that leaves out its upper bound.
Region: TypeAlias = Mapping[str, int | tuple[int, int] | range]


class SupportsToList(Protocol):
    def tolist(self) -> Any: ...


#: A value for each of many objects, such as a NumPy array with a row for each.
Column: TypeAlias = Sequence[object] | SupportsToList


@dataclass(frozen=True, slots=True)
class Designator:
    """A FOM module that the RTI has, by its name there, or a `data:` URL."""

    name: str


#: A file on this machine, or a module that the RTI has.
FomModule: TypeAlias = Path | Designator


class HlaError(Exception):
    """The base of the classes in `wshla.exceptions`."""

    #: If it was a pipelined call that failed, the name of its method. The call that raised this was then not made.
    earlier: str | None = None


class Options(TypedDict, total=False):
    """How to reach an RTI."""

    token: str | None
    ca: Path | None
    proxy: str | None
    resume_window: float | None
    response_timeout: float | None


class Settings(Options, total=False):
    """How to join."""

    name: str | None
    federate_type: str
    modules: Iterable[FomModule]
    step: Time | None
    lookahead: Time | None
    time_implementation: Literal["HLAfloat64Time", "HLAinteger64Time"]
    follow_fom: bool
    saves: Path | None


class Endpoints(TypedDict):
    """The URLs of a federation's server."""

    server: str
    federate_protocol: str
    wsdl: str
    openapi: str
