"""A client of the Federate Protocol that shares no code with wshla, and is as strict as Pitch's about two things: it
gives up on a link that brings no frame, and it keeps only its last frames for a resume."""

import socket
import struct
from collections import deque
from contextlib import AbstractContextManager

from .server import HOST, Server

HEADER = struct.Struct(">IIQII")
NONE = 1 << 31
HISTORY = 2000
NEW_SESSION, RESUME_REQUEST, CALL, CALL_RESPONSE, CALLBACK, CALLBACK_RESPONSE = 1, 10, 20, 21, 22, 23
# Fields of the message `CallRequest`.
CONNECT, JOIN, PUBLISH, SUBSCRIBE, SEND, GET_CLASS = 1, 17, 38, 49, 64, 135


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def field(number: int, *parts: bytes) -> bytes:
    """A protobuf field that holds bytes, text or a message."""
    content = b"".join(parts)
    return _varint(number << 3 | 2) + _varint(len(content)) + content


class FrameClient(AbstractContextManager["FrameClient"]):
    """A member of the federation "depot". Reading raises `TimeoutError` after `timeout` seconds with no frame."""

    def __init__(self, server: Server, name: str, timeout: float) -> None:
        self._address, self._timeout = (HOST, server.port), timeout
        self._session, self._next, self._last_received = 0, 0, NONE
        self._history: deque[int] = deque(maxlen=HISTORY)
        self._dial()
        self._send(NEW_SESSION, struct.pack(">I", 1))
        self.read()
        self.call(field(CONNECT))
        self.call(field(JOIN, field(1, name.encode()), field(2, b"test"), field(3, b"depot")))
        #: The handle of the class Shout, as the first field of a message. Three bytes of the response's own precede it.
        self.shout = self.call(field(GET_CLASS, field(1, b"Shout")))[3:]

    def __exit__(self, *_: object) -> None:
        self.cut()

    def _dial(self) -> None:
        self._socket = socket.create_connection(self._address, self._timeout)
        self._reader = self._socket.makefile("rb")
        self._writer: socket.socket | None = self._socket

    def cut(self) -> None:
        """Closes the link. Frames are still numbered and kept."""
        self._writer = None
        self._reader.close()
        self._socket.close()

    def _send(self, kind: int, payload: bytes) -> None:
        frame = HEADER.pack(HEADER.size + len(payload), self._next, self._session, self._last_received, kind) + payload
        if kind >= CALL:
            self._history.append(self._next)
        self._next += 1
        # A write may wait for as long as the server likes.
        while frame and self._writer:
            try:
                frame = frame[self._writer.send(frame) :]
            except TimeoutError:
                continue

    def read(self) -> tuple[int, int, bytes]:
        """Gives a frame's type, number and payload."""
        size, number, self._session, _, kind = HEADER.unpack(self._reader.read(HEADER.size))
        if kind >= CALL:
            self._last_received = number
        return kind, number, self._reader.read(size - HEADER.size)

    def next_of(self, wanted: int) -> tuple[int, bytes]:
        """Skips frames of other types."""
        return next((number, payload) for kind, number, payload in iter(self.read, None) if kind == wanted)

    def send(self, call: bytes) -> None:
        self._send(CALL, call)

    def call(self, call: bytes) -> bytes:
        self.send(call)
        response = self.next_of(CALL_RESPONSE)[1][4:]
        assert response[0] != field(1)[0], response
        return response

    def acknowledge(self, callback: int) -> None:
        self._send(CALLBACK_RESPONSE, struct.pack(">I", callback) + field(1))

    def resume(self) -> int:
        """Asks to resume on a new link, and gives the status."""
        self._dial()
        header = HEADER.pack(HEADER.size + 8, NONE, self._session, self._last_received, RESUME_REQUEST)
        self._socket.sendall(header + struct.pack(">II", self._last_received, self._history[0]))
        return int.from_bytes(self.read()[2][:4])
