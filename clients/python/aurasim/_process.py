"""A server that this process has started."""

from __future__ import annotations

import os
import subprocess
import tempfile
import warnings
import weakref
from collections.abc import Sequence
from typing import IO

from . import _forking
from ._errors import Error
from ._tcp import TcpServer

_FOREVER_SECONDS = 1_000_000_000


def _stop(process: subprocess.Popen[str], log: IO[str]) -> str:
    """Returns the server's log."""
    process.terminate()
    process.communicate()
    with log:
        log.seek(0)
        return log.read()


class LaunchedServer(TcpServer):
    """It is stopped when its last connection is closed, or else when this process ends in any way.

    The server reads a pipe that only this process holds, and shuts down when that closes.
    """

    def __init__(self, program: str, arguments: Sequence[str]) -> None:
        command = [
            program, "serve", "--listen", "127.0.0.1:0", "--log-level", "warning", "--end-with-input",
            f"--idle-timeout={_FOREVER_SECONDS}", f"--stall-timeout={_FOREVER_SECONDS}", *arguments]
        # Tokens that are meant for another server would lock this client out of its own, and systemd's socket is
        # for this process.
        environment = {
            name: value for name, value in os.environ.items() if name not in ("AURASIM_TOKENS", "NOTIFY_SOCKET")}
        log = tempfile.TemporaryFile("a+", errors="replace")
        try:
            # In a session of its own, the server does not get the terminal's Ctrl-C.
            process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, text=True, env=environment,
                start_new_session=True)
        except OSError as error:
            log.close()
            raise Error(f"launch(): {error}; install aurasim, or name it in AURASIM_PROGRAM") from None
        self._stop = weakref.finalize(self, _stop, process, log)
        self._process = process
        self._log = log
        self._lines_passed_on = 0
        self._connections = 0
        _forking.owned.add(self)
        assert process.stdout is not None
        ready = process.stdout.readline()
        if not ready.startswith("listening on "):
            process.wait()
            raise Error(f"launch(): {self._describe_failure(self._stop() or '')}")
        super().__init__(ready.split()[-1], drops_idle_clients=False)
        log.seek(0)
        self._pass_on(log.read())

    def on_open(self) -> None:
        self._connections += 1

    def on_close(self) -> None:
        self._connections -= 1
        if self._connections != 0 or (log := self._stop()) is None:
            return
        if self._process.returncode not in (0, 1):
            raise Error(f"close(): the server did not end well: {self._describe_failure(log)}", "STORAGE")
        self._pass_on(log)

    def disown(self) -> None:
        self._stop.detach()
        for file in (self._process.stdin, self._process.stdout, self._log):
            if file is not None:
                file.close()
        # It finds that the server is no child of this process, so that Popen does not warn that it still runs.
        self._process.poll()

    def _describe_failure(self, log: str) -> str:
        return log.strip() or f"exit status {self._process.returncode}"

    def _pass_on(self, log: str) -> None:
        """Turns the log's new lines into Python warnings."""
        lines = log.splitlines()
        for line in lines[self._lines_passed_on:]:
            warnings.warn(f"aurasim: {line.partition(' warning: ')[2].strip() or line}", stacklevel=4)
        self._lines_passed_on = len(lines)
