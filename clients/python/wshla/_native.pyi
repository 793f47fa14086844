"""The types of the native module. In an asyncio session, a method may return a `Task` in place of its result."""

# ruff: noqa: F403, F405

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Final, Generic, Literal, Self, TypeVar, Unpack, final

from numpy.typing import NDArray

from wshla._events import Event
from wshla._handles import *
from wshla._types import Bytes, Column, Endpoints, Options, Path, Region, Settings, Time
from wshla.callbacks import Callback
from wshla.records import DimensionRange, OrderType

__version__: str

@final
class Pending:
    """A send that may not have been answered yet. `Ambassador.wait` takes it."""

@final
class Raw:
    """A value as HLA encodes it. Any attribute or parameter takes one."""

    def __new__(cls, data: Bytes) -> Self: ...
    data: Final[bytes]
    error: Final[str | None]
    """Why the bytes did not decode, if that is why they are raw."""

_ClassHandle = TypeVar("_ClassHandle")
_MemberHandle = TypeVar("_MemberHandle")

class _Class(Generic[_ClassHandle, _MemberHandle]):
    @property
    def name(self) -> str:
        """Its dotted name without the root."""
    @property
    def handle(self) -> _ClassHandle: ...
    @property
    def members(self) -> list[str]:
        """The names of its attributes or parameters, inherited ones too."""
    def __getitem__(self, name: str, /) -> _MemberHandle: ...

@final
class ObjectClass(_Class[ObjectClassHandle, AttributeHandle]): ...

@final
class InteractionClass(_Class[InteractionClassHandle, ParameterHandle]): ...

@final
class Object:
    """A known object. Its values follow the updates that the federate sends and the events that it takes."""

    @property
    def name(self) -> str: ...
    @property
    def class_name(self) -> str: ...
    @property
    def handle(self) -> ObjectInstanceHandle: ...
    @property
    def is_local(self) -> bool:
        """Whether this federate registered it."""
    @property
    def exists(self) -> bool:
        """False once it has been deleted. Its last values stay."""
    @property
    def in_scope(self) -> bool:
        """False while any attribute is outside this federate's region. Their values then stay as they were."""
    @property
    def time(self) -> Time | None:
        """The timestamp of its latest update that had one."""
    @property
    def values(self) -> dict[str, Any]:
        """The values by name, typed."""
    @property
    def raw(self) -> dict[str, bytes]:
        """The values by name, as HLA encodes them."""
    def get(self, name: str, default: Any = None) -> Any: ...
    def array(self, name: str) -> NDArray[Any]:
        """The latest value of a numeric attribute, as a new NumPy array."""
    def __getitem__(self, name: str, /) -> Any: ...
    def __contains__(self, name: str, /) -> bool: ...

@final
class Discovered:
    __match_args__ = ("object",)
    object: Final[Object]

class Message:
    """An event that another federate has sent."""

    tag: Final[bytes]
    time: Final[Time | None]
    producer: Final[FederateHandle | None]
    sent_order: Final[OrderType]
    received_order: Final[OrderType]
    retraction: Final[MessageRetractionHandle | None]
    transportation: Final[TransportationTypeHandle | None]
    regions: Final[list[list[DimensionRange]] | None]

@final
class Updated(Message):
    __match_args__ = ("object", "values")
    object: Final[Object]
    values: Final[dict[str, Any]]
    """The values by name, typed."""
    raw: Final[dict[str, bytes]]
    """The values by name, as HLA encodes them."""
    def array(self, name: str) -> NDArray[Any]:
        """A numeric value, as a new NumPy array."""

@final
class Removed(Message):
    __match_args__ = ("object",)
    object: Final[Object]

@final
class Interaction(Message):
    __match_args__ = ("class_name", "values")
    class_name: Final[str]
    target: Final[Object | None]
    """Only a directed interaction has one."""
    values: Final[dict[str, Any]]
    """The values by name, typed."""
    raw: Final[dict[str, bytes]]
    """The values by name, as HLA encodes them."""
    def array(self, name: str) -> NDArray[Any]:
        """A numeric value, as a new NumPy array."""

@final
class Ownership:
    """What has happened to the ownership of some attributes."""

    __match_args__ = ("change", "object", "attributes")
    change: Final[Literal["wanted", "offered", "acquired", "denied"]]
    object: Final[Object]
    attributes: Final[list[str]]
    tag: Final[bytes]

@final
class Scope:
    """An object has left this federate's region, or has come back."""

    __match_args__ = ("object", "in_scope")
    object: Final[Object]
    in_scope: Final[bool]

@final
class Step:
    """A time that a federate has been granted, and the events on its way there."""

    time: Final[Time]
    events: Final[list[Event]]

@final
class Found:
    """A federation, as a registry lists it. `join` takes it."""

    name: Final[str]
    description: Final[str]
    labels: Final[list[str]]
    time_implementation: Final[str]
    members: Final[dict[str, str]]
    """The type of each federate, by its name."""
    modules: Final[list[str]]
    endpoints: Final[Endpoints]
    remote: Final[bool]
    """Whether it is on another server, which has published it to the registry."""

@final
class Invitation:
    """`join` takes it, and joins under the listed name."""

    federation: Final[str]

def find_federations(
    is_async: bool, url: str | None, name: str, labels: Iterable[str], class_name: str, **options: Unpack[Options]
) -> list[Found]: ...

@final
class Listing:
    @staticmethod
    def open(
        is_async: bool,
        url: str | None,
        name: str,
        description: str,
        labels: Iterable[str],
        lease: float | None,
        **options: Unpack[Options],
    ) -> Listing: ...
    def next_invitation(self, timeout: float | None) -> Invitation | None: ...
    def close(self) -> Any: ...
    def close_now(self) -> None: ...

@final
class Task:
    def should_busy_poll(self) -> bool: ...
    def poll(self, wake: Callable[[], object] | None = None) -> Any: ...
    def cancel(self) -> None: ...

@final
class Session:
    @staticmethod
    def open(is_async: bool, url: str | None, connects: bool, **options: Unpack[Options]) -> Session: ...
    def call(self, method: str, arguments: tuple[object, ...]) -> Any: ...
    def next_callback(self, timeout: float | None) -> Callback | None: ...
    def wait(self, pending: Pending) -> MessageRetractionHandle | None: ...
    def flush(self) -> object: ...
    def enable_callbacks(self, enabled: bool) -> None: ...
    def limit_resume_window(self) -> None: ...
    def close(self) -> object: ...
    def close_now(self) -> None: ...

@final
class JoinedFederate:
    session: Session
    state: dict[str, Any]
    name: str
    handle: FederateHandle
    time: Time
    is_closed: bool
    objects: list[Object]
    object_count: int
    @staticmethod
    def join(
        is_async: bool, federation: str | Found | Invitation, url: str | None, **settings: Unpack[Settings]
    ) -> JoinedFederate: ...
    def object(self, name: str) -> Object | None: ...
    def object_class(self, name: str) -> ObjectClass: ...
    def interaction_class(self, name: str) -> InteractionClass: ...
    def subscribe_objects(self, class_name: str, attributes: Iterable[str], region: Region | None) -> Any: ...
    def publish_objects(self, class_name: str, attributes: Iterable[str]) -> Any: ...
    def subscribe_interactions(self, class_name: str, region: Region | None) -> Any: ...
    def register(self, class_name: str, name: str | None, region: Region | None) -> Object: ...
    def register_all(self, class_name: str, names: Iterable[str]) -> list[Object]: ...
    def place(self, object: Object, region: Region) -> Any: ...
    def acquire(self, object: Object, attributes: Iterable[str]) -> Any: ...
    def release(self, object: Object, attributes: Iterable[str]) -> Any: ...
    def owned(self, object: Object) -> list[str]: ...
    def save(self, label: str) -> Any: ...
    def restore(self, label: str, federates: int) -> Any: ...
    def update(self, object: Object, values: Mapping[str, Any], time: Time | None, tag: Bytes | str) -> Pending: ...
    def update_all(
        self, objects: Iterable[Object], values: Mapping[str, Column], time: Time | None, tag: Bytes | str
    ) -> Any: ...
    def get_all(self, objects: Iterable[Object], name: str, default: Any) -> NDArray[Any]: ...
    def delete(self, object: Object, time: Time | None, tag: Bytes | str) -> Any: ...
    def send(
        self, class_name: str, values: Mapping[str, Any], region: Region | None, time: Time | None, tag: Bytes | str
    ) -> Pending: ...
    def next_event(self, timeout: float | None) -> Event | None: ...
    def advance(self, time: Time) -> Step: ...
    def advance_to_next(self, limit: Time) -> Step: ...
    def step(self, is_first: bool, until: Time | None) -> Step | None: ...
    def synchronize(self, label: str, federates: int) -> Any: ...
    def close(self) -> Any: ...
    def close_now(self) -> None: ...

@final
class EmbeddedServer:
    def __new__(cls, port: int, fom_dir: Path | None, data_dir: Path | None, allow_origins: list[str]) -> Self: ...
    url: Final[str]
    def close(self) -> None: ...

def before_sigterm(work: Callable[[], object]) -> None: ...
