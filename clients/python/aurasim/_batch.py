from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._commands import Commands, build
from ._connection import Connection
from ._errors import Error, describe_call
from ._observation import Observation, Region, filter_fields
from ._values import plain
from .v1.command_pb2 import Command, Query
from .v1.protocol_pb2 import Request, UnitsAt


@dataclass(frozen=True)
class Rejection:
    """A command of a batch that changed nothing."""

    index: int
    command: str
    reason: str

    def __str__(self) -> str:
        return f"{self.command}: {self.reason}"


@dataclass(frozen=True)
class BatchResult:
    tick: int  #: The next to be played.
    rejected: list[Rejection]
    spawned: list[int]
    summoned: list[int]
    dealt: list[float]  #: By each strike that was accepted.
    _observation: Observation | None

    @property
    def observation(self) -> Observation:
        if self._observation is None:
            raise Error("the batch was run without observe=True")
        return self._observation


class Batch(Commands[None, None]):
    """Gathers commands, and sends them with a step and an observation as one request.

    The single commands go first, then all `place_many`, then all `move_many`.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._request = Request()

    def place_many(self, units: ArrayLike, x: ArrayLike, y: ArrayLike) -> None:
        """`x` and `y` each hold one number for each unit, or one for all."""
        self._add_columns("place_many", self._request.batch.places, units, x, y)

    def move_many(self, units: ArrayLike, x: ArrayLike, y: ArrayLike) -> None:
        """`x` and `y` each hold one number for each unit, or one for all."""
        self._add_columns("move_many", self._request.batch.moves, units, x, y)

    def run(
        self, step: int = 0, observe: bool = False, *, region: Region | None = None,
        owners: Iterable[int] | None = None, units: Iterable[int] | None = None,
    ) -> BatchResult:
        """Sends the commands so far, and empties the batch. A filter is for the observation.

        A command that is refused does not stop the others, and is listed in the result's `rejected`.
        """
        request, self._request = self._request, Request()
        try:
            request.batch.step = plain(step)
        except (TypeError, ValueError) as error:
            raise Error(f"batch(step={step!r}): {error}") from None
        if fields := filter_fields(region, owners, units):
            request.batch.observe.CopyFrom(build(Query, "observe", fields).observe)
        if observe:
            request.batch.observe.SetInParent()
        result = self._connection.ask(request, "batch").batch_result
        return BatchResult(
            result.tick,
            [Rejection(each.index, _describe(request, each.index), each.reason) for each in result.rejected],
            result.spawned[:],
            result.summoned[:],
            result.dealt[:],
            Observation(result.observation) if result.HasField("observation") else None,
        )

    def _command(self, name: str, /, **fields: object) -> None:
        self._request.batch.commands.append(build(Command, name, fields))

    def _spawned(self, done: None) -> None:
        return done

    @staticmethod
    def _add_columns(call: str, columns: UnitsAt, units: ArrayLike, x: ArrayLike, y: ArrayLike) -> None:
        try:
            if np.asarray(units).dtype == np.bool_:
                raise TypeError("units is a mask; pass the ids that it picks, such as seen.unit[mask]")
            ids = np.asarray(units).ravel().tolist()
            added = UnitsAt(unit=ids, x=_column(x, len(ids)), y=_column(y, len(ids)))
        except (TypeError, ValueError) as error:
            raise Error(f"{call}: {error}") from None
        columns.MergeFrom(added)


def _column(values: ArrayLike, rows: int) -> list[float]:
    if values is None:
        raise TypeError("a coordinate is None")
    array = np.asarray(values, dtype=np.float64)
    if array.ndim == 0:
        return [float(array)] * rows
    if array.shape != (rows,):
        raise ValueError(f"there are {rows} units, and a column of the shape {array.shape}")
    column: list[float] = array.tolist()
    return column


def _describe(request: Request, index: int) -> str:
    batch = request.batch
    if index < len(batch.commands):
        name = batch.commands[index].WhichOneof("kind")
        fields = getattr(batch.commands[index], name).ListFields()
        return describe_call(name, {field.name: value for field, value in fields})
    row = index - len(batch.commands)
    name, columns = "place", batch.places
    if row >= len(columns.unit):
        name, columns, row = "move", batch.moves, row - len(columns.unit)
    return describe_call(name, {"unit": columns.unit[row], "x": columns.x[row], "y": columns.y[row]})
