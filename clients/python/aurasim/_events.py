from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterator

from ._connection import Connection, Server
from ._errors import Disconnected, Error
from .v1.command_pb2 import Empty
from .v1.event_pb2 import Event
from .v1.protocol_pb2 import Request, Response, Snapshot, Subscribe


class EventStream:
    """A match's events, each once and in order, on a connection of its own.

    The first item is a Snapshot. Another can come at any time, such as after a reset, and replaces all that you
    knew. A lost connection is made again, and the stream goes on where it was if the server still has those ticks.
    """

    def __init__(self, server: Server, match: str, subscribe: Subscribe, retry_seconds: float) -> None:
        self._server = server
        self._match = match
        self._subscribe = subscribe
        self._retry_seconds = retry_seconds
        self._ready: deque[Event | Snapshot] = deque()
        self._snapshot = Snapshot()  # The pieces so far.
        self._connection = self._connect()

    def __enter__(self) -> EventStream:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Event | Snapshot]:
        """Waits for each item. In this process nothing else can play a tick, so there it ends with the last."""
        while True:
            while self._ready:
                yield self._ready.popleft()
            try:
                response = self._connection.receive(wait_forever=True)
            except Disconnected as error:
                self._reconnect(error)
                continue
            if response is None:
                return
            self._take(response)

    def poll(self) -> list[Event | Snapshot]:
        """The items of all ticks that have been played, and that were not given yet."""
        while True:
            try:
                self._ask(self._connection, Request(ping=Empty()))
                break
            except Disconnected as error:
                self._reconnect(error)
        items = list(self._ready)
        self._ready.clear()
        return items

    def close(self) -> None:
        self._connection.close()

    def _connect(self) -> Connection:
        connection = Connection(self._server.join(self._match))
        self._snapshot = Snapshot()
        try:
            self._take(self._ask(connection, Request(subscribe=self._subscribe)))
        except BaseException:
            connection.close()
            raise
        return connection

    def _reconnect(self, cause: Disconnected) -> None:
        """The lost connection is closed last, since closing a launched server's last one stops it."""
        lost = self._connection
        deadline = time.monotonic() + self._retry_seconds
        try:
            while cause.code in ("UNAVAILABLE", "TIMEOUT") and time.monotonic() < deadline:
                try:
                    self._connection = self._connect()
                    return
                except Error as error:
                    if error.code not in ("UNAVAILABLE", "TIMEOUT"):
                        raise Disconnected(f"events: {cause}; {error}", error.code) from None
                    time.sleep(0.2)
            raise Disconnected(f"events: {cause}", cause.code) from None
        finally:
            lost.close()

    def _ask(self, connection: Connection, request: Request) -> Response:
        try:
            return connection.ask(request, "events")
        finally:
            while connection.pushed:
                self._take(connection.pushed.popleft())

    def _take(self, response: Response) -> None:
        if response.HasField("frame"):
            self._ready.extend(response.frame.events)
            self._subscribe.from_tick = response.frame.tick + 1
        elif response.HasField("snapshot"):
            self._snapshot.MergeFrom(response.snapshot)
            self._snapshot.more = response.snapshot.more
            if not self._snapshot.more:
                self._subscribe.from_tick = self._snapshot.tick
                self._subscribe.epoch = self._snapshot.epoch
                self._ready.append(self._snapshot)
                self._snapshot = Snapshot()
