import atexit
from collections.abc import Iterable
from typing import Self

from wshla._native import EmbeddedServer
from wshla._types import Path


class Server:
    """An RTI on threads of this process, which runs until `close` or exit. Only this machine can reach it.

    Without a port it picks a free one. Without a `data_dir`, saves last only as long as the server.
    """

    def __init__(
        self,
        port: int = 0,
        *,
        fom_dir: Path | None = None,
        data_dir: Path | None = None,
        allow_origins: Iterable[str] = (),
    ) -> None:
        self._server = EmbeddedServer(port, fom_dir, data_dir, list(allow_origins))
        #: Such as http://127.0.0.1:15164.
        self.url: str = self._server.url
        atexit.register(self.close)

    def close(self) -> None:
        """Tells the federates, finishes any save, and stops."""
        atexit.unregister(self.close)
        self._server.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Server {self.url}>"
