"""A server that this process has started."""

from __future__ import annotations

import os
import subprocess
import tempfile
import warnings
import weakref
from collections.abc import Sequence
from typing import IO

from ._errors import Error
from ._tcp import TcpServer


def _stop(process: subprocess.Popen[str], log: IO[str]) -> str:
    """Returns the server's log if it did not end well."""
    process.terminate()
    process.communicate()
    with log:
        log.seek(0)
        return "" if process.returncode in (0, 1) else log.read().strip() or f"exit status {process.returncode}"


class LaunchedServer(TcpServer):
    """It is stopped when its last connection is closed, or else when Python exits."""

    def __init__(self, program: str, arguments: Sequence[str]) -> None:
        command = [program, "serve", "--listen", "127.0.0.1:0", "--log-level", "warning", *arguments]
        # Tokens that are meant for another server would lock this client out of its own.
        environment = {name: value for name, value in os.environ.items() if name != "AURASIM_TOKENS"}
        log = tempfile.TemporaryFile("a+", errors="replace")
        try:
            process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True, env=environment)
        except OSError as error:
            log.close()
            raise Error(f"launch(): {error}; install aurasim, or name it in AURASIM_PROGRAM") from None
        self._stop = weakref.finalize(self, _stop, process, log)
        self._connections = 0
        assert process.stdout is not None
        ready = process.stdout.readline()
        if not ready.startswith("listening on "):
            process.wait()
            raise Error(f"launch(): {self._stop()}")
        super().__init__(ready.split()[-1])
        log.seek(0)
        for line in log:
            warnings.warn(f"aurasim: {line.partition(' warning: ')[2].strip() or line}", stacklevel=3)

    def on_open(self) -> None:
        self._connections += 1

    def on_close(self) -> None:
        self._connections -= 1
        if self._connections == 0 and (failure := self._stop()):
            raise Error(f"close(): the server did not end well: {failure}", "STORAGE")
