"""What the blocking and the asyncio interface share."""

import os
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, TypeAlias, TypedDict

from wshla._native import FederateHandle, Listing, Member, Object, Session, Task

#: A logical time or an interval. It is an int in a federation with integer time.
Time: TypeAlias = float
Bytes: TypeAlias = bytes | bytearray | memoryview
Path: TypeAlias = str | os.PathLike[str]
#: For each dimension, a point, or a range that leaves out its upper bound.
Region: TypeAlias = Mapping[str, int | tuple[int, int] | range]
NO_VALUES: Mapping[str, object] = MappingProxyType({})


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


class Lifetime:
    """Calls `close` when the last reference to this goes, or at exit, but not in a forked process."""

    def __init__(self, close: Callable[[], None]) -> None:
        process = os.getpid()
        weakref.finalize(self, lambda: close() if os.getpid() == process else None)


class Objects(Mapping[str, Object]):
    """The known objects by name, the federate's own among them. It follows them as they come and go."""

    def __init__(self, member: Member) -> None:
        self._member = member

    def __getitem__(self, name: str) -> Object:
        if (found := self._member.object(name)) is None:
            raise KeyError(name)
        return found

    def __iter__(self) -> Iterator[str]:
        return (known.name for known in self._member.objects())

    def __len__(self) -> int:
        return self._member.object_count()

    def __repr__(self) -> str:
        return repr(dict(self))


class Connected:
    def __init__(self, session: Session, lifetime: Lifetime | None = None) -> None:
        self._session = session
        self._lifetime = lifetime or Lifetime(session.close_now)

    def disable_callbacks(self) -> None:
        """Holds callbacks back until `enable_callbacks`."""
        self._session.enable_callbacks(False)

    def enable_callbacks(self) -> None:
        self._session.enable_callbacks(True)


class Joined:
    def __init__(self, member: Member) -> None:
        self._member = member
        self._lifetime = Lifetime(member.close_now)
        self.objects: Mapping[str, Object] = Objects(member)

    @property
    def name(self) -> str:
        return self._member.name()

    @property
    def handle(self) -> FederateHandle:
        return self._member.handle()

    @property
    def state(self) -> dict[str, Any]:
        """The program's own state. A save pickles it, and a restore replaces its contents."""
        return self._member.state

    @property
    def time(self) -> Time:
        """The time of the latest grant."""
        return self._member.time()

    def __repr__(self) -> str:
        return f"<Federate {self.name!r}>"


class Listed:
    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self._lifetime = Lifetime(listing.close_now)


async def finish(started: Any) -> Any:
    """The result of a native call in an asyncio session. One that did not have to wait has given it already."""
    if type(started) is not Task:
        return started
    # It takes longer to import than all the rest, and blocking federates have no use for it.
    import asyncio

    try:
        while started.lingers():
            await asyncio.sleep(0)
            if (result := started.poll()) is not started:
                return result
        loop, rung = asyncio.get_running_loop(), asyncio.Event()
        while (result := started.poll(lambda: loop.call_soon_threadsafe(rung.set))) is started:
            await rung.wait()
            rung.clear()
    finally:
        started.cancel()
    return result
