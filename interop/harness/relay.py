"""A TCP relay that cuts or pauses the links through it."""

import select
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from socketserver import ThreadingTCPServer
from typing import Any

from .server import HOST, Server


class Relay(ThreadingTCPServer):
    """Cuts a link once it has carried `byte_limit` bytes in either direction, even in the middle of a frame."""

    daemon_threads = True
    request_queue_size = socket.SOMAXCONN

    def __init__(self, server: Server) -> None:
        super().__init__((HOST, 0), None)
        self._target = HOST, server.port
        self.port = self.server_address[1]
        self.byte_limit = 1 << 60
        #: The first link that carries these bytes is cut right after them.
        self.cut_after = b""
        self.cuts = 0
        #: So many of the next links get the status 502, as from a reverse proxy whose server is down.
        self.bad_gateways = 0
        #: The first bytes that the client sent on each link.
        self.openings: list[bytes] = []
        #: How many bytes `drop_responses` has dropped.
        self.dropped_bytes = 0
        self._drop_requests = 0
        self._is_flowing = threading.Event()
        self._is_flowing.set()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Nothing gets through until the block ends."""
        self._is_flowing.clear()
        try:
            yield
        finally:
            self._is_flowing.set()

    def drop_responses(self) -> None:
        """On the links that are open now, nothing more that the server sends gets through."""
        self._drop_requests += 1

    def finish_request(self, client: socket.socket, _: Any) -> None:
        with suppress(ConnectionError):
            if self.bad_gateways:
                self.bad_gateways -= 1
                self.openings.append(client.recv(1 << 16))
                client.sendall(b"HTTP/1.1 502 Bad Gateway\r\ncontent-length: 0\r\n\r\n")
            else:
                self._carry(client)

    def _carry(self, client: socket.socket) -> None:
        with socket.create_connection(self._target) as server:
            carried, earlier_drop_requests = {client: 0, server: 0}, self._drop_requests
            for end in carried:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while max(carried.values()) < self.byte_limit:
                source = select.select(carried, [], [])[0][0]
                if not (data := source.recv(1 << 16)):
                    return
                if source is client and not carried[client]:
                    self.openings.append(data)
                if source is server and self._drop_requests > earlier_drop_requests:
                    self.dropped_bytes += len(data)
                    continue
                self._is_flowing.wait()
                (server if source is client else client).sendall(data[: self.byte_limit - carried[source]])
                carried[source] += len(data)
                if self.cut_after and self.cut_after in data:
                    self.cut_after = b""
                    break
            self.cuts += 1


@contextmanager
def relay_to(server: Server) -> Iterator[Relay]:
    with Relay(server) as relay:
        threading.Thread(target=relay.serve_forever, args=[0.01]).start()
        try:
            yield relay
        finally:
            relay.shutdown()
