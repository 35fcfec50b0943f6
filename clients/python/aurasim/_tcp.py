"""A server that is reached over TCP."""

from __future__ import annotations

import socket
import ssl
from dataclasses import dataclass, field

from ._connection import Connection
from ._errors import Disconnected, Error
from ._varint import decode_varint, encode_varint
from .v1.protocol_pb2 import Hello, Request


@dataclass
class TcpServer:
    address: str
    token: str = field(default="", repr=False)
    tls: ssl.SSLContext | None = None
    timeout: float | None = None

    def join(self, match: str) -> TcpTransport:
        transport = TcpTransport(self)
        try:
            hello = Request(hello=Hello(protocol=1, token=self.token, match=match))
            Connection(transport).ask(hello, f"connect({self.address!r})")
        except BaseException:
            transport.close()
            raise
        return transport

    def on_open(self) -> None:
        """A transport was made."""

    def on_close(self) -> None:
        """A transport was closed."""


class TcpTransport:
    def __init__(self, server: TcpServer) -> None:
        host, _, port = server.address.rpartition(":")
        if not host or not port.isdecimal() or int(port) > 0xFFFF:
            raise Error(f"connect({server.address!r}): the address must be HOST:PORT")
        host = host.strip("[]")
        try:
            self._socket = socket.create_connection((host, int(port)), server.timeout)
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if server.tls is not None:
                self._socket = server.tls.wrap_socket(self._socket, server_hostname=host)
        except OSError as error:
            raise Disconnected(f"connect({server.address!r}): {error}") from None
        self._server = server
        self._input = bytearray()
        server.on_open()

    def send(self, message: bytes) -> None:
        try:
            self._socket.sendall(encode_varint(len(message)) + message)
        except OSError as error:
            raise Disconnected(f"the connection is lost: {error}") from None

    def receive(self, wait_forever: bool = False) -> bytes:
        while (message := self._take_message()) is None:
            try:
                piece = self._socket.recv(1 << 16)
            except socket.timeout:
                if wait_forever:
                    continue
                raise Disconnected(f"no answer within {self._server.timeout} s", "TIMEOUT") from None
            except OSError as error:
                raise Disconnected(f"the connection is lost: {error}") from None
            if not piece:
                raise Disconnected("the server closed the connection")
            self._input += piece
        return message

    def close(self) -> None:
        self._socket.close()
        self._server.on_close()

    def _take_message(self) -> bytes | None:
        try:
            size, start = decode_varint(self._input, 0)
        except IndexError:
            return None
        if len(self._input) < start + size:
            return None
        message = bytes(self._input[start:start + size])
        del self._input[:start + size]
        return message
