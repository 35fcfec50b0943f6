"""Requests and answers, over whichever transport carries them."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Protocol

from ._errors import Disconnected, Error
from .v1.protocol_pb2 import ErrorCode, Request, Response


class Transport(Protocol):
    """Carries whole messages. It has joined a match already."""

    def send(self, message: bytes) -> None:
        ...

    def receive(self, wait_forever: bool = False) -> bytes | None:
        """None if no message can come until another is sent."""

    def keep_alive(self) -> None:
        """From now on the server does not drop this connection as idle."""

    def close(self) -> None:
        ...


class Server(Protocol):
    """Where matches are. It lasts until the last transport that it made is closed."""

    def join(self, match: str) -> Transport:
        ...


#: No call's request has this id, so the answers to a transport's own pings are skipped.
PING_ID = 0xFFFF_FFFF


def error_of(response: Response, call: str) -> Error:
    code = ErrorCode.Name(response.error.code).removeprefix("ERROR_CODE_")
    return Error(f"{call}: {response.error.message}", code)


class Connection:
    def __init__(self, transport: Transport) -> None:
        self._transport: Transport | None = transport
        self._last_id = 0
        self.pushed: deque[Response] = deque()

    @property
    def is_closed(self) -> bool:
        return self._transport is None

    def ask(self, request: Request, call: str | Callable[[], str]) -> Response:
        """`call` names the request in an error. Snapshots and frames that come before the answer go to `pushed`."""
        self._last_id = request.id = self._last_id % (PING_ID - 1) + 1
        try:
            self._open_transport().send(request.SerializeToString())
            # An earlier call that was interrupted may have left its answer unread.
            while (response := self.receive()) is not None and response.id != request.id:
                if response.HasField("frame") or response.HasField("snapshot"):
                    self.pushed.append(response)
            if response is None:
                raise Disconnected("there is no answer")
        except Error as error:
            raise type(error)(f"{call if isinstance(call, str) else call()}: {error}", error.code) from None
        if response.HasField("error"):
            raise error_of(response, call if isinstance(call, str) else call())
        return response

    def receive(self, wait_forever: bool = False) -> Response | None:
        message = self._open_transport().receive(wait_forever)
        if message is None:
            return None
        response: Response = Response.FromString(message)
        if response.id == 0 and response.HasField("goodbye"):
            raise Disconnected(response.goodbye.reason)
        if response.id == 0 and response.HasField("error"):
            error = error_of(response, "the server closed the connection")
            raise Disconnected(str(error), error.code)
        return response

    def close(self) -> None:
        transport, self._transport = self._transport, None
        if transport is not None:
            transport.close()

    def _open_transport(self) -> Transport:
        if self._transport is None:
            raise Error("the client is closed")
        return self._transport
