"""Puts a wounded footman beside a fountain and watches him heal, over TCP. From the top of the checkout:

    mkdir -p build/python && protoc -I proto --python_out=build/python proto/aurasim/v1/*.proto
    build/aurasim serve --empty &
    PYTHONPATH=build/python python3 examples/python/fountain.py 127.0.0.1:7450

If the server wants a token, put an admin's in AURASIM_TOKEN. This client has no TLS, so it sends a token only to
loopback.
"""

import ipaddress
import os
import socket
import sys
from collections import deque

from aurasim.v1.command_pb2 import Command, Query, Spawn, UnitRef
from aurasim.v1.protocol_pb2 import Frame, Hello, Request, Response, Subscribe


class Client:
    """Each message follows its length, which is a varint."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._input = connection.makefile("rb")
        self._last_id = 0
        self._frames: deque[Frame] = deque()

    def ask(self, request: Request) -> Response:
        self._last_id += 1
        request.id = self._last_id
        self._send(request.SerializeToString())
        while (response := self._receive()).id != request.id:
            pass
        return response

    def next_frame(self) -> Frame:
        while not self._frames:
            self._receive()
        return self._frames.popleft()

    def _send(self, body: bytes) -> None:
        size, prefix = len(body), bytearray()
        while size >= 0x80:
            prefix.append(size & 0x7F | 0x80)
            size >>= 7
        self._connection.sendall(prefix + bytes([size]) + body)

    def _receive(self) -> Response:
        size = shift = 0
        while (byte := self._read(1)[0]) & 0x80:
            size |= (byte & 0x7F) << shift
            shift += 7
        response: Response = Response.FromString(self._read(size | byte << shift))
        if response.HasField("error"):
            raise RuntimeError(response.error.message)
        if response.HasField("frame"):
            self._frames.append(response.frame)
        return response

    def _read(self, size: int) -> bytes:
        data = self._input.read(size)
        if len(data) < size:
            raise ConnectionError("the server closed the connection")
        return data


def watch_healing(client: Client, token: str) -> None:
    client.ask(Request(hello=Hello(protocol=1, token=token)))
    client.ask(Request(subscribe=Subscribe()))
    client.ask(Request(command=Command(spawn=Spawn(type="nfoh", owner=15))))
    footman = client.ask(Request(command=Command(spawn=Spawn(type="hfoo", x=100, life=100)))).ok

    while (frame := client.next_frame()).tick < footman.tick + 30:
        for event in frame.events:
            if event.HasField("buff_add"):
                print(f"tick {frame.tick}: unit {event.buff_add.unit} gains {event.buff_add.buff}")

    state = client.ask(Request(query=Query(inspect=UnitRef(unit=footman.unit)))).unit_state
    print(f"unit {state.unit} has {state.life:g} life, and gains {state.life_regen:g} a second")


def main() -> None:
    host, _, port = (sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:7450").rpartition(":")
    token = os.environ.get("AURASIM_TOKEN", "")
    try:
        if token and not all(ipaddress.ip_address(each[4][0]).is_loopback for each in socket.getaddrinfo(host, None)):
            sys.exit(f"error: {host} is not loopback, so the token would travel in the clear; use an SSH tunnel")
        with socket.create_connection((host, int(port))) as connection:
            watch_healing(Client(connection), token)
    except (OSError, RuntimeError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
