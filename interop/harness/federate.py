"""One interface for every client, so that a scenario is written once.

Services have the names and the order of arguments of the 2010 Web Services API. Names stand for handles, numbers for
times, sets for sets, dictionaries for values, tuples for records, and paths for FOM modules whose content is sent.
"""

import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

import pytest

from .server import TIMEOUT


class HlaError(Exception):
    def __init__(self, name: str, message: str) -> None:
        super().__init__(f"{name}: {message}")
        self.name = name


class Callback(NamedTuple):
    name: str
    arguments: tuple[Any, ...]


class Bounds(NamedTuple):
    lower: int
    upper: int


@contextmanager
def refused(name: str, cause: str | None = None) -> Iterator[None]:
    with pytest.raises(HlaError, match=cause) as caught:
        yield
    assert caught.value.name == name, caught.value


class Federate(ABC):
    edition = 2010

    def __init__(self) -> None:
        self._fetched: deque[Callback] = deque()

    @abstractmethod
    def call(self, service: str, *arguments: Any) -> Any:
        """Calls a service. `federate.service(...)` is short for this."""

    @abstractmethod
    def fetch(self) -> list[Callback]:
        """Takes some of the callbacks that are waiting, if any come soon."""

    def flush(self) -> None:  # noqa: B027
        """Waits until the RTI has every call so far. Only a client that pipelines has anything to do."""

    def __getattr__(self, service: str) -> Callable[..., Any]:
        return partial(self.call, service)

    def next_callback(self) -> Callback:
        deadline = time.monotonic() + TIMEOUT
        while not self._fetched:
            assert time.monotonic() < deadline, "no callback came"
            self._fetched.extend(self.fetch())
        return self._fetched.popleft()

    def expect(self, name: str, *arguments: Any) -> tuple[Any, ...]:
        """Asserts that this is the very next callback, with these among its arguments, whose order each API chooses.

        Returns the others.
        """
        callback = self.next_callback()
        assert callback.name == name, callback
        others = list(callback.arguments)
        for argument in arguments:
            assert argument in others, callback
            others.remove(argument)
        return tuple(others)

    def expect_nothing(self) -> None:
        """Callbacks keep their order, so none was pending if the answer to a new query comes first."""
        self.listFederationExecutions()
        self.expect("reportFederationExecutions")

    def leave(self) -> None:
        with suppress(HlaError):
            self.resignFederationExecution("CancelThenDeleteThenDivest")
        self.disconnect()
