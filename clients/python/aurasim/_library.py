"""A server inside this process, through libaurasim.so."""

from __future__ import annotations

import ctypes
import functools
import json
import os
import shutil
import warnings
import weakref
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

from . import _forking
from ._errors import Disconnected, Error
from ._program import default_program

_EMPTY = 1
_SHORT_BUFFER = -1
_PROTOBUF = 0
_FILE = "libaurasim.so.1"


def _default_path() -> str:
    """The one in AURASIM_LIBRARY, else the one beside the program that launch() would run, else the system's."""
    if named := os.environ.get("AURASIM_LIBRARY"):
        return named
    if program := shutil.which(default_program()):
        folder = Path(program).resolve().parent
        for path in (folder / _FILE, folder.parent / "lib" / _FILE):
            if path.exists():
                return str(path)
    return _FILE


@functools.lru_cache(maxsize=None)
def _load(path: str) -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(path)
    except OSError as error:
        raise Error(f"local(): {error}; install aurasim, or name its library in AURASIM_LIBRARY") from None
    library.aurasim_error.restype = library.aurasim_log.restype = c_char_p
    library.aurasim_open.argtypes = [c_char_p, c_void_p, c_size_t, POINTER(c_void_p)]
    library.aurasim_join.argtypes = [c_void_p, c_char_p, POINTER(c_void_p)]
    library.aurasim_close.argtypes = library.aurasim_log.argtypes = [c_void_p]
    library.aurasim_send.argtypes = [c_void_p, c_int, c_char_p, c_size_t]
    library.aurasim_receive.argtypes = [c_void_p, c_void_p, c_size_t, POINTER(c_size_t)]
    return library


def last_error(library: ctypes.CDLL) -> str:
    """Without the name of the C function."""
    return str(library.aurasim_error().decode(errors="replace").partition(": ")[2])


class LocalServer:
    """A child of os.fork() gets a copy of the world. It may not use one that `records`, since the files are shared."""

    def __init__(self, path: str | None, options: dict[str, Any]) -> None:
        self.records = records = "replays" in options
        self.library = _load(path or _default_path())
        self.handle = c_void_p()
        if self.library.aurasim_open(json.dumps(options).encode(), None, 0, byref(self.handle)) < 0:
            raise Error(f"local(): {last_error(self.library)}")
        self._close = weakref.finalize(self, self.library.aurasim_close, self.handle)
        #: A pickle carries it, since the file may be gone or on another machine by then.
        self.scenario = Path(options["scenario"]).read_bytes() if "scenario" in options else b""
        self._connections = 0
        if records:
            _forking.owned.add(self)
        self.pass_on_log()

    def disown(self) -> None:
        self._close.detach()

    def join(self, match: str) -> LocalTransport:
        if not self._close.alive:
            raise Error("the client is closed")
        handle = c_void_p()
        if self.library.aurasim_join(self.handle, match.encode(), byref(handle)) < 0:
            raise Error(f"join({match!r}): {last_error(self.library)}", "NOT_FOUND")
        self._connections += 1
        return LocalTransport(self, handle)

    def on_close(self) -> None:
        self.pass_on_log()
        self._connections -= 1
        if self._connections == 0 and (self._close() or 0) < 0:
            raise Error(f"close(): {last_error(self.library)}", "STORAGE")

    def pass_on_log(self) -> None:
        if self._close.alive:
            for line in self.library.aurasim_log(self.handle).decode(errors="replace").splitlines():
                warnings.warn(f"aurasim: {line}", stacklevel=4)


class LocalTransport:
    def __init__(self, server: LocalServer, handle: c_void_p) -> None:
        self._server = server
        self._library = server.library
        self._handle = handle
        self._close = weakref.finalize(self, self._library.aurasim_close, handle)
        self._buffer = ctypes.create_string_buffer(1 << 14)
        self._size = c_size_t()
        self._is_disowned = False
        if server.records:
            _forking.owned.add(self)

    def send(self, message: bytes) -> None:
        if self._is_disowned:
            raise Disconnected(_forking.PARENTS_CLIENT)
        if self._library.aurasim_send(self._handle, _PROTOBUF, message, len(message)) < 0:
            raise Disconnected(last_error(self._library))

    def receive(self, wait_forever: bool = False) -> bytes | None:
        receive = self._library.aurasim_receive
        while (status := receive(self._handle, self._buffer, len(self._buffer), self._size)) == _SHORT_BUFFER:
            self._buffer = ctypes.create_string_buffer(2 * self._size.value)
        if status < 0:
            raise Disconnected(last_error(self._library))
        return None if status == _EMPTY else ctypes.string_at(self._buffer, self._size.value)

    def keep_alive(self) -> None:
        """A server in this process drops no client."""

    def close(self) -> None:
        self._close()
        self._server.on_close()

    def disown(self) -> None:
        self._is_disowned = True
        self._close.detach()
