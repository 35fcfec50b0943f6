from __future__ import annotations

import contextlib
import tempfile
import uuid
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ._batch import Batch
from ._commands import Commands, build
from ._connection import Connection, Server
from ._errors import Disconnected, Error, describe_call
from ._events import EventStream
from ._library import LocalServer
from ._observation import Observation, Region, filter_fields
from .v1.command_pb2 import Command, Query
from .v1.event_pb2 import Catalog, Explanation, PlayerList, UnitState
from .v1.protocol_pb2 import MatchStatus, Ok, Request, Response

_PICKLE_VERSION = 1
_PIECE_BYTES = 1 << 20


def _new_name() -> str:
    return f"python-{uuid.uuid4().hex}"


class Client(Commands[int, Ok]):
    """One match. Commands count in the coming tick, and a refused one raises Error. Use it from one thread."""

    def __init__(self, server: Server, match: str = "", *, owns_match: bool = False) -> None:
        self._server = server
        transport = server.join(match)
        transport.keep_alive()
        self._connection = Connection(transport)
        self._match = match
        self._owns_match = owns_match
        self._has_checkpoint = False  # The server keeps it with the connection.
        self._plays_scenario = True  # False for a replay and its forks.

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Also closes a fork or a replay. A server that launch() or local() made stops with its last client."""
        if self._connection.is_closed:
            return
        with contextlib.closing(self._connection), contextlib.suppress(Disconnected):
            if self._owns_match:
                self._ask("close_match")

    def request(self, request: Request) -> Response:
        """Sends any request of the protocol."""
        return self._connection.ask(request, request.WhichOneof("kind") or "request")

    def step(self, ticks: int = 1) -> int:
        """Plays that many ticks of 0.1 s, and returns the number of the next."""
        return self._ask("step", ticks=ticks).ok.tick

    def batch(self) -> Batch:
        """For many commands, a step and an observation in one request."""
        return Batch(self._connection)

    def observe(
        self, *, region: Region | None = None, owners: Iterable[int] | None = None,
        units: Iterable[int] | None = None,
    ) -> Observation:
        """All units but scenery that pass every filter given. A region is (min_x, min_y, max_x, max_y)."""
        return Observation(self._query("observe", **filter_fields(region, owners, units)).observation)

    def inspect(self, unit: int) -> UnitState:
        return self._query("inspect", unit=unit).unit_state

    def explain(self, unit: int, provider: int = 0) -> Explanation:
        """Why each aura nearby applies to the unit or does not."""
        return self._query("explain", unit=unit, provider=provider).explanation

    def catalog(self) -> Catalog:
        """The names and facts of the match's unit types, abilities and items."""
        return self._query("catalog").catalog

    def players(self) -> PlayerList:
        """Each player's allies, research and handicap."""
        return self._query("players").player_list

    def hash(self) -> str:
        """A hash of the whole world, as `aurasim run` prints it at its end."""
        return self._query("hash").state_hash.hash

    def status(self) -> MatchStatus:
        return self._ask("control").status

    def control(self, *, paused: bool | None = None, speed: float | None = None, seek: int | None = None) -> None:
        """`seek` is for a replay, and names the next tick to play."""
        self._ask("control", paused=paused, speed=speed, seek=seek)

    def events(
        self, *, region: Region | None = None, owners: Iterable[int] | None = None,
        units: Iterable[int] | None = None, combat: bool = False, retry_seconds: float = 30,
    ) -> EventStream:
        """Follows the match from now on. With `combat` it also has casts, hits, heals and prevented damage.

        A lost connection is tried again for `retry_seconds`.
        """
        subscribe = build(Request, "subscribe", {**filter_fields(region, owners, units), "combat": combat}).subscribe
        return EventStream(self._server, self._match, subscribe, retry_seconds)

    def checkpoint(self) -> None:
        """Makes the world as it is now the one that reset() returns to."""
        self._save_checkpoint(self._match)

    def reset(self) -> None:
        """Returns to the last checkpoint(), or else to how the server's default match began."""
        if not self._has_checkpoint:
            with self._scratch_match("reset") as start:
                self._save_checkpoint(start)
        self._ask("restore_match", "reset", checkpoint=True, keep_scenario=True)

    def fork(self) -> Client:
        """A copy of the match as it is now. It starts with the checkpoint that this client has now."""
        child = self._open("fork", fork=self._match or self.status().match)
        if not self._has_checkpoint:
            return child
        try:
            # Only this connection can read its checkpoint, so the child takes its copy from a third match.
            with self._scratch_match("fork", empty=True) as carrier:
                self._ask("restore_match", "fork", match=carrier, checkpoint=True, keep_scenario=True)
                child._save_checkpoint(carrier)
        except BaseException:
            child.close()
            raise
        return child

    def save(self, name: str) -> None:
        """Keeps the world on the server under that name."""
        self._ask("save_match", save=name)

    def restore(self, name: str) -> None:
        self._ask("restore_match", save=name, keep_scenario=True)

    def delete_save(self, name: str) -> None:
        self._ask("delete_save", save=name)

    def export_save(self, name: str) -> bytes:
        """The file of one of the server's saves."""
        content = bytearray()
        while True:
            piece = self._ask("export_save", save=name, offset=len(content)).save_piece
            content += piece.bytes
            if len(content) >= piece.size:
                return bytes(content)

    def import_save(self, name: str, content: bytes) -> None:
        """Gives the server a save's file, under a name that is new there."""
        for offset in range(0, max(len(content), 1), _PIECE_BYTES):
            piece = content[offset:offset + _PIECE_BYTES]
            self._ask("import_save", f"import_save({name!r})", save=name, offset=offset, size=len(content), bytes=piece)

    def create_match(self, match: str, *, save: str | None = None, step: bool = False) -> None:
        """Starts a match that outlasts this client: from a save, or else as the default match began."""
        self._ask("create_match", match=match, save=save, step=step)

    def record(self, name: str) -> None:
        """Records into the server's library. After each reset it goes on in NAME-2, NAME-3 and so on."""
        if not name:
            raise Error("record(''): a recording needs a name")
        self._ask("record_match", record=name)

    def stop_recording(self) -> None:
        """Returns once the file is whole."""
        self._ask("record_match")

    def replays(self) -> list[str]:
        """The names of the recordings in the server's library."""
        return list(self._ask("list_matches").match_list.replays)

    def replay(self, name: str) -> Client:
        """Opens a recording as a match of its own, at its first tick. Use step() and control(seek=...) on it."""
        replay = self._open("replay", replay=name, step=True)
        replay._plays_scenario = False
        return replay

    def __getstate__(self) -> dict[str, Any]:
        """The world with its rules, what reset() returns to, and the scenario. So a pickle needs no game data."""
        if not isinstance(self._server, LocalServer):
            raise TypeError("only a client of aurasim.local() can be pickled; pass the address, and connect() there")
        with self._scratch_match("pickle") as start:
            if self._has_checkpoint:
                self._ask("restore_match", "pickle", match=start, checkpoint=True, keep_scenario=True)
            saves = [self._save_as_bytes(match) for match in (start, self._match)]
        scenario = self._server.scenario if self._plays_scenario else b""
        return {"version": _PICKLE_VERSION, "saves": saves, "scenario": scenario}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] > _PICKLE_VERSION:
            raise Error("the pickle is from a newer version of aurasim; upgrade the package here")
        # The server starts on the demo data, and would warn that the scenario and the saves are for other data.
        with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "aurasim: ")
            scenario = Path(folder, "scenario.jsonl")
            scenario.write_bytes(state["scenario"])
            server = LocalServer(None, {"scenario": str(scenario)})
            Client.__init__(self, server)
            for name, content in zip(("start", "present"), state["saves"]):
                self.import_save(name, content)
                self.restore(name)
                self.delete_save(name)
                if name == "start":
                    self.checkpoint()
            server.pass_on_log()

    def _save_as_bytes(self, match: str) -> bytes:
        name = _new_name()
        self._ask("save_match", "pickle", match=match, save=name)
        try:
            return self.export_save(name)
        finally:
            self.delete_save(name)

    def _open(self, call: str, **start: object) -> Client:
        name = _new_name()
        self._ask("create_match", call, match=name, temporary=True, **start)
        client = Client(self._server, name, owns_match=True)
        client._plays_scenario = self._plays_scenario
        return client

    @contextlib.contextmanager
    def _scratch_match(self, call: str, **start: object) -> Iterator[str]:
        """Gives the name of a new match that plays no tick, and closes that match afterwards."""
        name = _new_name()
        self._ask("create_match", call, match=name, step=True, temporary=True, **start)
        try:
            yield name
        finally:
            self._ask("close_match", call, match=name)

    def _save_checkpoint(self, match: str) -> None:
        self._ask("save_match", "checkpoint", match=match, checkpoint=True)
        self._has_checkpoint = True

    def _ask(self, name: str, call: str = "", /, **fields: Any) -> Response:
        """`call` names a request that the user did not make in those words."""
        return self._connection.ask(build(Request, name, fields), call or (lambda: describe_call(name, fields)))

    def _query(self, name: str, /, **fields: Any) -> Response:
        request = Request(query=build(Query, name, fields))
        return self._connection.ask(request, lambda: describe_call(name, fields))

    def _command(self, name: str, /, **fields: object) -> Ok:
        request = Request(command=build(Command, name, fields))
        return self._connection.ask(request, lambda: describe_call(name, fields)).ok

    def _spawned(self, done: Ok) -> int:
        return done.unit
