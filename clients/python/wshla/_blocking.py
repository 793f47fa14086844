"""Federates whose methods block. Any thread may call them, and other threads run while one waits.

`clients/generate` writes this file from aio.py.
"""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self, Unpack

from wshla._events import Event
from wshla._finalizer import Finalizer
from wshla._native import (
    FederateHandle,
    Found,
    InteractionClass,
    Invitation,
    JoinedFederate,
    Listing,
    MessageRetractionHandle,
    Object,
    ObjectClass,
    Pending,
    Session,
    Step,
    find_federations,
)
from wshla._services import Services
from wshla._types import Bytes, Column, Options, Region, Settings, Time
from wshla.callbacks import Callback
from wshla.exceptions import NotConnected

if TYPE_CHECKING:
    from numpy.typing import NDArray


NO_VALUES: Mapping[str, object] = MappingProxyType({})


class Objects(Mapping[str, Object]):
    """The known objects by name, the federate's own among them. It is a live view."""

    def __init__(self, federate: JoinedFederate) -> None:
        self._federate = federate

    def __getitem__(self, name: str) -> Object:
        if (found := self._federate.object(name)) is None:
            raise KeyError(name)
        return found

    def __iter__(self) -> Iterator[str]:
        return (known.name for known in self._federate.objects)

    def __len__(self) -> int:
        return self._federate.object_count

    def __repr__(self) -> str:
        return repr(dict(self))


class Closeable:
    """A context manager that closes itself at the end."""

    def close(self) -> None:
        raise NotImplementedError

    def __enter__(self) -> Self:
        return self

    def _limit_resume_window(self) -> None:
        """Shortens the wait for a server that does not answer."""

    def __exit__(self, exception: object, *_: object) -> None:
        if exception:
            self._limit_resume_window()
        self.close()


class Ambassador(Services, Closeable):
    """A session with an RTI, with a method for every standard service."""

    def __init__(self, session: Session, finalizer: Finalizer | None = None) -> None:
        self._session = session
        self._finalizer = finalizer or Finalizer(session.close_now)

    @classmethod
    def open(cls, url: str | None = None, **options: Unpack[Options]) -> Self:
        """Opens a session, on which `connect` is the next call. The module's function `connect` does both."""
        return cls(Session.open(False, url, False, **options))

    def next_callback(self, timeout: float | None = None) -> Callback | None:
        """Takes the next callback, or gives None if none comes within `timeout` seconds."""
        return self._session.next_callback(timeout)

    def disable_callbacks(self) -> None:
        """Holds callbacks back until `enable_callbacks`."""
        self._session.enable_callbacks(False)

    def enable_callbacks(self) -> None:
        self._session.enable_callbacks(True)

    def wait(self, pending: Pending) -> MessageRetractionHandle | None:
        """Waits for the answer to a send. It is a handle for `retract` if anything went in timestamp order."""
        return self._session.wait(pending)

    def flush(self) -> None:
        """Waits until the RTI has answered every call so far, and raises the first failure among them."""
        self._session.flush()

    def close(self) -> None:
        """Resigns if the federate is joined, disconnects, and ends the session."""
        self._session.close()

    def _limit_resume_window(self) -> None:
        self._session.limit_resume_window()


class Federate(Closeable):
    """A joined federate, which works with names and typed values."""

    def __init__(self, federate: JoinedFederate) -> None:
        self._federate = federate
        self._finalizer = Finalizer(federate.close_now)
        self.objects: Mapping[str, Object] = Objects(federate)
        #: Every standard service. Take callbacks as events, and not from here.
        self.rti = Ambassador(federate.session, self._finalizer)

    @property
    def name(self) -> str:
        return self._federate.name

    @property
    def handle(self) -> FederateHandle:
        return self._federate.handle

    @property
    def state(self) -> dict[str, Any]:
        """The program's own state. A save pickles it, and a restore replaces its contents."""
        return self._federate.state

    @property
    def time(self) -> Time:
        """The time of the latest grant."""
        return self._federate.time

    def __repr__(self) -> str:
        return f"<Federate {self.name!r}>"

    def subscribe_objects(
        self, class_name: str, attributes: Iterable[str] = (), *, region: Region | None = None
    ) -> None:
        """Subscribes to these attributes of a class, or to all. Their current values come first.

        A region limits the subscription to updates that overlap it. Another call moves the class's region.
        """
        self._federate.subscribe_objects(class_name, attributes, region)

    def subscribe_interactions(self, class_name: str, *, region: Region | None = None) -> None:
        """Subscribes to a class and its subclasses. Another call with a region moves the class's region."""
        self._federate.subscribe_interactions(class_name, region)

    def publish_objects(self, class_name: str, attributes: Iterable[str] = ()) -> None:
        """Publishes these attributes of a class, or all. Without this, `register` publishes all."""
        self._federate.publish_objects(class_name, attributes)

    def register(self, class_name: str, name: str | None = None, *, region: Region | None = None) -> Object:
        """Creates an object. Without a name, the RTI picks one."""
        return self._federate.register(class_name, name, region)

    def register_all(self, class_name: str, names: Iterable[str]) -> list[Object]:
        """Creates an object for each name, in two round trips. If a name is taken, it creates none."""
        return self._federate.register_all(class_name, names)

    def update(
        self, object: Object, values: Mapping[str, object], *, time: Time | None = None, tag: Bytes | str = b""
    ) -> Pending:
        """Sends new values. With a step or a lookahead, the time is by default the earliest that is allowed."""
        return self._federate.update(object, values, time, tag)

    def update_all(
        self,
        objects: Iterable[Object],
        values: Mapping[str, Column],
        *,
        time: Time | None = None,
        tag: Bytes | str = b"",
    ) -> None:
        """Updates many objects. Each attribute has an array or a list, with a row for each object.

        If a value is wrong, or an attribute is not this federate's to update, nothing is sent.
        """
        self._federate.update_all(objects, values, time, tag)

    def get_all(self, objects: Iterable[Object], name: str, default: object = None) -> "NDArray[Any]":
        """The latest values of an attribute as a new NumPy array, with a row for each object.

        An object that has no value yet gets the `default`. Without one, it raises `KeyError`.
        """
        return self._federate.get_all(objects, name, default)

    def delete(self, object: Object, *, time: Time | None = None, tag: Bytes | str = b"") -> None:
        """Deletes an object from the federation."""
        self._federate.delete(object, time, tag)

    def send(
        self,
        class_name: str,
        values: Mapping[str, object] = NO_VALUES,
        *,
        region: Region | None = None,
        time: Time | None = None,
        tag: Bytes | str = b"",
    ) -> Pending:
        """Sends an interaction, after publishing its class if that is needed."""
        return self._federate.send(class_name, values, region, time, tag)

    def place(self, object: Object, region: Region) -> None:
        """Gives an object a region for this federate's updates, or moves it. A move does not wait for the RTI."""
        self._federate.place(object, region)

    def acquire(self, object: Object, attributes: Iterable[str] = ()) -> None:
        """Asks for these attributes, or for the whole object. The answer is an `Ownership` event."""
        self._federate.acquire(object, attributes)

    def release(self, object: Object, attributes: Iterable[str] = ()) -> None:
        """Gives up these attributes, or all that this federate owns. They go to whoever has asked for them."""
        self._federate.release(object, attributes)

    def owned(self, object: Object) -> list[str]:
        """The attributes of an object that this federate owns."""
        return self._federate.owned(object)

    def save(self, label: str) -> None:
        """Asks for a save, which is made as the federates next advance or take events. The outcome is an event."""
        self._federate.save(label)

    def restore(self, label: str, federates: int = 1) -> None:
        """Waits until this many federates have called it, and takes the federation back to a save."""
        self._federate.restore(label, federates)

    def next_event(self, timeout: float | None = None) -> Event | None:
        """Takes the next event, or gives None if none comes within `timeout` seconds."""
        return self._federate.next_event(timeout)

    def advance(self, time: Time) -> Step:
        """Advances to a time."""
        return self._federate.advance(time)

    def advance_to_next(self, limit: Time) -> Step:
        """Advances to the timestamp of the next message, or to the limit if that comes first."""
        return self._federate.advance_to_next(limit)

    def synchronize(self, label: str, federates: int = 1) -> None:
        """Waits until at least this many federates have joined, this one included, and all have reached the point."""
        self._federate.synchronize(label, federates)

    def object_class(self, name: str) -> ObjectClass:
        """A class with its handles, for the services of `rti`."""
        return self._federate.object_class(name)

    def interaction_class(self, name: str) -> InteractionClass:
        """A class with its handles, for the services of `rti`."""
        return self._federate.interaction_class(name)

    def close(self) -> None:
        """Deletes the federate's objects, resigns and disconnects."""
        self._federate.close()

    def _limit_resume_window(self) -> None:
        self.rti._limit_resume_window()

    def events(self, timeout: float | None = None) -> Iterator[Event]:
        """Gives each event, until none has come for `timeout` seconds or the federate is closed."""
        try:
            while True:
                if (event := self._federate.next_event(timeout)) is None:
                    return
                yield event
        except NotConnected:
            if not self._federate.is_closed:
                raise

    def steps(self, until: Time | None = None) -> Iterator[Step]:
        """Gives each step from the current time on, and advances between them. It ends on reaching `until`."""
        step = self._federate.step(True, until)
        while step is not None:
            yield step
            step = self._federate.step(False, until)


class Invitations(Closeable):
    """A listed federate's invitations. Its lease is renewed until it is closed."""

    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self._finalizer = Finalizer(listing.close_now)

    def next_invitation(self, timeout: float | None = None) -> Invitation | None:
        """Takes the next invitation, or gives None if none comes within `timeout` seconds or the listing has ended."""
        return self._listing.next_invitation(timeout)

    def close(self) -> None:
        """Unlists the federate."""
        self._listing.close()

    def __iter__(self) -> Iterator[Invitation]:
        while (invitation := self.next_invitation()) is not None:
            yield invitation


def connect(url: str | None = None, **options: Unpack[Options]) -> Ambassador:
    """Connects to an RTI. The URL is by default `WSHLA_URL`, or else ws://127.0.0.1:15164."""
    return Ambassador(Session.open(False, url, True, **options))


def join(federation: str | Found | Invitation, url: str | None = None, **settings: Unpack[Settings]) -> Federate:
    """Connects and joins. If the federation does not exist, it is created from the `modules`.

    If `find` found it on another server than the registry's, that server gets only the `token` that is passed here.
    """
    return Federate(JoinedFederate.join(False, federation, url, **settings))


def find(
    url: str | None = None,
    *,
    name: str = "",
    labels: Iterable[str] = (),
    class_name: str = "",
    **options: Unpack[Options],
) -> list[Found]:
    """The federations in a server's registry that have this in their name, all these labels, and this class."""
    return find_federations(False, url, name, labels, class_name, **options)


def offer(
    name: str,
    url: str | None = None,
    *,
    description: str = "",
    labels: Iterable[str] = (),
    lease: float | None = None,
    **options: Unpack[Options],
) -> Invitations:
    """Lists a federate in a server's registry, so that it can be invited into federations."""
    return Invitations(Listing.open(False, url, name, description, labels, lease, **options))
