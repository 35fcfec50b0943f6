"""A server that is reached over TCP."""

from __future__ import annotations

import ipaddress
import socket
import ssl
import threading
import time
import weakref
from dataclasses import dataclass, field

from . import _forking
from ._connection import PING_ID, Connection
from ._errors import Disconnected, Error
from ._varint import decode_varint, encode_varint
from .v1.command_pb2 import Empty
from .v1.protocol_pb2 import Hello, Request, Response

# A server does not tell its --idle-timeout, so this is short enough for any sensible one.
_PING_SECONDS = 1
_PING = Request(id=PING_ID, ping=Empty()).SerializeToString()
_START_OF_PING_ANSWER = Response(id=PING_ID).SerializeToString()


@dataclass(eq=False)
class TcpServer:
    address: str
    token: str = field(default="", repr=False)
    tls: ssl.SSLContext | None = None
    timeout: float | None = None
    allow_plaintext: bool = False
    drops_idle_clients: bool = True

    def join(self, match: str) -> TcpTransport:
        transport = TcpTransport(self)
        try:
            hello = Request(hello=Hello(protocol=1, token=self.token, match=match))
            Connection(transport).ask(hello, f"connect({self.address!r})")
        except BaseException:
            transport.close()
            raise
        return transport

    def open_socket(self) -> socket.socket:
        host, _, port = self.address.rpartition(":")
        if not host or not port.isdecimal() or int(port) > 0xFFFF:
            raise Error(f"connect({self.address!r}): the address must be HOST:PORT")
        host = host.strip("[]")
        try:
            if self.token and self.tls is None and not self.allow_plaintext and not _is_loopback(host):
                raise Error(
                    f"connect({self.address!r}): the token would travel in the clear, since this address is not "
                    "loopback. Pass tls=True or tls='ca.pem'; on a network that you trust, allow_plaintext=True")
            connected = socket.create_connection((host, int(port)), self.timeout)
            connected.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return connected if self.tls is None else self.tls.wrap_socket(connected, server_hostname=host)
        except OSError as error:
            raise Disconnected(f"connect({self.address!r}): {error}") from None

    def on_open(self) -> None:
        """A transport was made."""

    def on_close(self) -> None:
        """A transport was closed."""


def _is_loopback(host: str) -> bool:
    addresses = [ipaddress.ip_address(found[4][0]) for found in socket.getaddrinfo(host, None)]
    return all((getattr(address, "ipv4_mapped", None) or address).is_loopback for address in addresses)


def _ping_while_open(reference: weakref.ref[TcpTransport]) -> None:
    """The reference is weak, so that a client that the program has dropped still closes."""
    while True:
        time.sleep(_PING_SECONDS)
        transport = reference()
        if transport is None or not transport.ping():
            return
        del transport


class TcpTransport:
    """Without TLS, it stays usable after a KeyboardInterrupt at any point of a call.

    Python may raise that between a socket call and the statement that stores its result, which would lose track of
    the stream. So these calls go through map(), which hands the result to `extend` before any Python code runs.
    """

    def __init__(self, server: TcpServer) -> None:
        self._socket = server.open_socket()
        self._server = server
        self._lock = threading.Lock()  # Shared with the thread that pings.
        self._is_disowned = False
        self._input = bytearray()
        self._output: tuple[bytes, list[int]] = (b"", [])  # The last message, and the sizes of its sent parts.
        _forking.owned.add(self)
        server.on_open()

    def send(self, message: bytes) -> None:
        if self._is_disowned:
            raise Disconnected(_forking.PARENTS_CLIENT)
        try:
            with self._lock:
                self._write(message)
        except OSError as error:
            raise Disconnected(f"the connection is lost: {error}") from None

    def receive(self, wait_forever: bool = False) -> bytes:
        with self._lock:
            while (message := self._take_message()) is None:
                try:
                    if not self._read():
                        break
                except socket.timeout:
                    if not wait_forever:
                        raise Disconnected(f"no answer within {self._server.timeout} s", "TIMEOUT") from None
                except OSError as error:
                    raise Disconnected(f"the connection is lost: {error}") from None
        if message is None:
            raise Disconnected("the server closed the connection")
        return message

    def keep_alive(self) -> None:
        if self._server.drops_idle_clients:
            threading.Thread(
                target=_ping_while_open, args=[weakref.ref(self)], name="aurasim keep-alive", daemon=True).start()

    def ping(self) -> bool:
        """Sends a ping and discards the answers to earlier ones, without waiting. False if the connection has ended."""
        with self._lock:
            try:
                self._socket.settimeout(0)
                try:
                    self._write(_PING)
                    while self._read():
                        while self._take_message(_START_OF_PING_ANSWER) is not None:
                            pass
                finally:
                    self._socket.settimeout(self._server.timeout)
            except OSError as error:
                return isinstance(error, (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError))
        return False

    def close(self) -> None:
        # A thread that waits in receive() holds the lock for long; the thread that pings holds it only briefly.
        is_locked = self._lock.acquire(timeout=1)
        self._socket.close()
        if is_locked:
            self._lock.release()
        self._server.on_close()

    def disown(self) -> None:
        self._is_disowned = True
        self._lock = threading.Lock()
        self._socket.close()

    def _write(self, message: bytes) -> None:
        self._finish_writing()
        self._output = (encode_varint(len(message)) + message, [])
        self._finish_writing()

    def _finish_writing(self) -> None:
        framed, sizes = self._output
        while (sent := sum(sizes)) < len(framed):
            sizes.extend(map(self._socket.send, [memoryview(framed)[sent:]]))

    def _read(self) -> bool:
        """False at the end of the input."""
        size = len(self._input)
        list(map(self._input.extend, map(self._socket.recv, [1 << 16])))
        return len(self._input) > size

    def _take_message(self, prefix: bytes = b"") -> bytes | None:
        """The next message, if it is whole and starts with `prefix`."""
        try:
            size, start = decode_varint(self._input, 0)
        except IndexError:
            return None
        if len(self._input) < start + size or not self._input.startswith(prefix, start):
            return None
        message = bytes(self._input[start:start + size])
        del self._input[:start + size]
        return message
