from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import Error
from ._varint import decode_varint
from .v1 import event_pb2

#: min_x, min_y, max_x, max_y
Region = tuple[float, float, float, float]

_INTEGERS = {"unit": "<u4", "owner": "<i4", "flags": "<u4", "type": "<u4", "level": "<i4"}
_COLUMNS = [
    (field.name, np.dtype(_INTEGERS.get(field.name, "<f8"))) for field in event_pb2.Observation.DESCRIPTOR.fields]


def rawcode(text: str) -> int:
    """The number that stands for an id such as "hfoo" in an array."""
    if len(text.encode()) != 4:
        raise Error(f"rawcode({text!r}): an id has four characters")
    return int.from_bytes(text.encode(), "big")


def filter_fields(
    region: Region | None, owners: Iterable[int] | None, units: Iterable[int] | None
) -> dict[str, Any]:
    """The fields of a message that selects units."""
    fields: dict[str, Any] = {}
    if region is not None:
        if len(region) != 4:
            raise Error(f"region={region!r}: give four numbers, as (min_x, min_y, max_x, max_y)")
        fields["region"] = dict(zip(("min_x", "min_y", "max_x", "max_y"), region))
    for name, numbers in (("owners", owners), ("units", units)):
        if numbers is not None:
            fields[name] = list(numbers)
            if fields[name] and isinstance(fields[name][0], (bool, np.bool_)):
                raise Error(f"{name} is a mask; pass the numbers that it picks, such as seen.unit[mask]")
    # On the wire an empty list is no filter. No unit has the id 0.
    if [] in (fields.get("owners"), fields.get("units")):
        fields["units"] = [0]
    return fields


class Columns:
    """The arrays that every observation has. The dead have no armor, speeds or rates."""

    unit: NDArray[np.uint32]
    owner: NDArray[np.int32]
    x: NDArray[np.float64]
    y: NDArray[np.float64]
    life: NDArray[np.float64]
    max_life: NDArray[np.float64]
    mana: NDArray[np.float64]
    max_mana: NDArray[np.float64]
    armor: NDArray[np.float64]
    move_speed: NDArray[np.float64]
    attack_speed: NDArray[np.float64]
    flags: NDArray[np.uint32]
    type: NDArray[np.uint32]  #: As rawcode() gives it.
    level: NDArray[np.int32]
    life_regen: NDArray[np.float64]
    mana_regen: NDArray[np.float64]

    @property
    def hidden(self) -> NDArray[np.bool_]:
        return self._has_flag(1)

    @property
    def invisible(self) -> NDArray[np.bool_]:
        return self._has_flag(2)

    @property
    def alive(self) -> NDArray[np.bool_]:
        return ~self._has_flag(4)

    @property
    def invulnerable(self) -> NDArray[np.bool_]:
        return self._has_flag(8)

    @property
    def moving(self) -> NDArray[np.bool_]:
        return self._has_flag(16)

    def _has_flag(self, bit: int) -> NDArray[np.bool_]:
        return (self.flags & bit).astype(np.bool_)


class Observation(Columns):
    """Units by ascending id, as NumPy arrays of equal length."""

    def __init__(self, message: event_pb2.Observation) -> None:
        # Each column is encoded as a tag, a length and then its numbers at a fixed width. So the arrays can use
        # those bytes, which is many times quicker than reading the numbers one by one.
        data = bytearray(message.SerializeToString())
        rows = len(message.unit)
        at = 0
        for name, kind in _COLUMNS:
            if rows and at == len(data):
                break  # An older server has fewer columns.
            size, at = decode_varint(data, decode_varint(data, at)[1]) if rows else (0, 0)
            setattr(self, name, np.ndarray(rows, kind, data, at))
            at += size

    def __len__(self) -> int:
        return len(self.unit)

    def __repr__(self) -> str:
        return f"<aurasim.Observation of {len(self)} units>"

    def row(self, unit: int) -> int:
        """The index of a unit in the arrays. Raises KeyError if it was not observed."""
        index = int(np.searchsorted(self.unit, unit))
        if index == len(self) or self.unit[index] != unit:
            raise KeyError(f"unit {unit} is not in the observation")
        return index
