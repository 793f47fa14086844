"""A federate that keeps a history of all that it is told."""

from collections.abc import Callable
from typing import Any

from .federate import Callback, Federate


class HistoryFederate(Federate):
    """It wraps another federate. Its history has the result of each call and each callback that it takes, in order."""

    def __init__(self, name: str, federate: Federate, on_event: Callable[[], None]) -> None:
        super().__init__()
        self.name, self._federate, self._on_event = name, federate, on_event
        self.history: list[tuple[str, Any]] = []

    def _note(self, name: str, value: Any) -> None:
        self.history.append((name, value))
        self._on_event()

    def call(self, service: str, *arguments: Any) -> Any:
        result = self._federate.call(service, *arguments)
        self._note(service, result)
        return result

    def fetch(self) -> list[Callback]:
        return self._federate.fetch()

    def flush(self) -> None:
        self._federate.flush()

    def next_callback(self) -> Callback:
        callback = super().next_callback()
        self._note(*callback)
        return callback

    def take_until(self, name: str) -> None:
        """Takes callbacks, up to the first with this name."""
        while self.next_callback().name != name:
            pass
