"""Many worlds, stepped in one native call."""

from __future__ import annotations

import contextlib
import enum
import operator
import threading
import weakref
from collections.abc import Iterator
from ctypes import CDLL, byref, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any, NoReturn, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _forking
from ._errors import Error
from ._library import LocalServer, last_error
from ._observation import Columns
from ._start import local


class Action(enum.IntEnum):
    """What a unit is told to do. CAST + n casts its spell n."""

    NONE = 0
    STOP = 1
    MOVE = 2
    ATTACK = 3
    CAST = 4


SPELL_SLOTS = 8

# These are the structs of server/trials/worlds.hpp.
_NUMBERS = "x y life max_life mana max_mana armor move_speed attack_speed life_regen mana_regen".split()
_UNIT = np.dtype([
    ("unit", "u4"), ("type", "u4"), ("owner", "i4"), ("level", "i4"), ("flags", "u4"), ("statuses", "u4"),
    ("target", "i4"), ("buff_count", "u4"), *((name, "f8") for name in _NUMBERS), ("buffs", "u4", 8),
    ("spells", "u4", SPELL_SLOTS), ("cooldowns", "f4", SPELL_SLOTS), ("weapon_cooldown", "f4"),
    ("legal", "?", Action.CAST + SPELL_SLOTS)], align=True)
_STATUS = np.dtype([
    ("seed", "u8"), ("tick", "u4"), ("illegal", "u4"), ("rejected", "u4"), ("units_needed", "u4"),
    ("awaits_units", "?")], align=True)
_COMBAT = np.dtype([
    ("world", "u4"), ("source", "i4"), ("target", "i4"), ("ability", "u4"), ("damage", "f8"), ("healing", "f8")])


class WorldsObservation(Columns):
    """Arrays of the shape (worlds, units). A unit keeps its column; an empty column has `unit` 0 and is not alive."""

    statuses: NDArray[np.uint32]  #: 1 stunned, 2 held, 4 disarmed, 8 immune to magic.
    target: NDArray[np.int32]  #: The column of the unit that it attacks, or -1.
    weapon_cooldown: NDArray[np.float32]  #: In seconds.
    buff_count: NDArray[np.uint32]
    # These have a third axis.
    buffs: NDArray[np.uint32]  #: Its first 8, and then zeros.
    spells: NDArray[np.uint32]  #: Its first 8 by id, and then zeros.
    cooldowns: NDArray[np.float32]  #: The seconds until each spell is ready.
    legal: NDArray[np.bool_]  #: For each Action, whether the unit can take it. Its aim may still be refused.
    # These have the shape (worlds,).
    seed: NDArray[np.uint64]
    tick: NDArray[np.uint32]
    illegal: NDArray[np.uint32]  #: How many actions the last step skipped.
    rejected: NDArray[np.uint32]  #: How many lines of the scenario it rejected.
    units_needed: NDArray[np.uint32]
    awaits_units: NDArray[np.bool_]  #: Whether the scenario has still to spawn some.

    def __init__(self, units: NDArray[Any], statuses: NDArray[Any], combat: NDArray[Any]) -> None:
        #: A record for each hit and heal of the last step. `source` and `target` are columns, or -1.
        self.combat = combat
        for records in (units, statuses):
            for name in records.dtype.names or ():
                setattr(self, name, records[name])

    @property
    def will_return(self) -> NDArray[np.bool_]:
        """It is dead, and Reincarnation or the like will bring it back."""
        return self._has_flag(32)

    def __repr__(self) -> str:
        return "<aurasim.WorldsObservation of {} worlds and {} units>".format(*self.unit.shape)


def _whole(name: str, value: Any, least: int, most: int) -> int:
    with contextlib.suppress(TypeError):
        if least <= operator.index(value) <= most:
            return int(value)
    raise Error(f"{name}={value!r}: give a whole number from {least} to {most}")


def _array(name: str, given: ArrayLike | None, shape: tuple[int, ...], kind: type[np.generic]) -> NDArray[Any] | None:
    """`given` as a dense array of that shape and kind. Raises Error if that would change or guess a value."""
    if given is None:
        return None
    try:
        values = np.asarray(given)
    except ValueError as error:
        raise Error(f"{name} is no array: {error}") from None
    if values.shape not in (shape, ()):
        raise Error(f"{name} has the shape {values.shape}; give {shape}, or one number for all")
    if values.dtype.kind not in ("iuf" if kind is np.float64 else "iu"):
        raise Error(f"{name} holds {values.dtype}; give {'numbers' if kind is np.float64 else 'integers'}")
    if values.dtype.kind == "f" and not np.isfinite(values).all():
        raise Error(f"{name} holds NaN or infinity")
    dense = np.ascontiguousarray(values if values.shape else np.broadcast_to(values, shape), kind)
    if kind is not np.float64 and values.dtype != kind and (dense != values).any():
        raise Error(f"{name} holds a number that does not fit into {dense.dtype}")
    return dense


def _mask_of(worlds: ArrayLike | None, count: int) -> NDArray[np.bool_]:
    """The worlds that reset() is given, as one bool for each."""
    mask = np.full(count, worlds is None)
    try:
        picked = np.asarray([] if worlds is None else worlds)
        if picked.ndim > 1:
            raise ValueError(f"it has the shape {picked.shape}; give one row")
        if picked.dtype != np.bool_ and picked.size == count > len(np.unique(picked)) and np.isin(picked, (0, 1)).all():
            raise ValueError("it looks like a mask of 0s and 1s; give bools, as with .astype(bool)")
        if picked.size:
            mask[picked] = True
    except (IndexError, ValueError) as error:
        raise Error(f"reset(): `worlds` is neither a mask nor indexes of {count} worlds: {error}") from None
    return mask


def _address(array: NDArray[Any] | None) -> c_void_p:
    return c_void_p(None if array is None else array.ctypes.data)


class Worlds:
    """`count` copies of one world. The first has the seed `seed`, the next `seed` + 1, and so on.

    `options` are those of local(), such as `scenario` and `data`. `threads` is all cores unless given. The arrays
    widen when summons need more columns, unless `max_units` fixes their width.
    """

    def __init__(
        self, count: int, *, seed: int = 0, threads: int | None = None, max_units: int | None = None, **options: Any,
    ) -> None:
        self.count = _whole("count", count, 1, 2**32)
        seed = _whole("seed", seed, 0, 2**64 - 1)
        threads = 0 if threads is None else _whole("threads", threads, 1, 2**16)
        self._is_fixed = max_units is not None
        self._lock = threading.Lock()
        self._handle = c_void_p()
        columns = c_size_t()
        with local(seed=seed, **options) as first:
            server = cast(LocalServer, first._server)
            self._library: CDLL = server.library
            self._check("Worlds", self._library.aurasim_worlds_open(
                server.handle, c_size_t(self.count), c_uint64(seed), c_uint32(threads), c_size_t(_UNIT.itemsize),
                byref(self._handle), byref(columns)))
            self._close = weakref.finalize(self, self._library.aurasim_worlds_close, self._handle)
            #: The players' allies, research and handicaps at the start.
            self.players = first.players().players
        self._library.aurasim_worlds_combat.restype = c_size_t
        #: The number of columns.
        self.units = columns.value if max_units is None else _whole("max_units", max_units, columns.value, 2**21)
        _forking.owned.add(self)

    def __enter__(self) -> Worlds:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __len__(self) -> int:
        return self.count

    def __reduce__(self) -> NoReturn:
        raise TypeError("aurasim.Worlds cannot be pickled; make one in each process")

    def close(self) -> None:
        with self._lock:
            self._close()

    def disown(self) -> None:
        """The threads do not exist in a child of os.fork()."""
        self._close.detach()
        self._lock = threading.Lock()

    def step(
        self, ticks: int = 1, *, action: ArrayLike | None = None, target: ArrayLike | None = None,
        x: ArrayLike | None = None, y: ArrayLike | None = None,
    ) -> WorldsObservation:
        """Gives each unit its `action`, and plays that many ticks in every world.

        The arrays have the shape (worlds, units). `target` is a column, or -1: then an attack goes towards `x` and
        `y`, and a spell is on that point or on its caster. An action that is refused is skipped, and counted.
        """
        ticks = _whole("ticks", ticks, 1, 2**32 - 1)
        if action is None and not (target is None and x is None and y is None):
            raise Error("step(): `target`, `x` and `y` need an `action`")
        with self._in_use():
            shape = (self.count, self.units)
            arrays = [
                _array("action", action, shape, np.int32), _array("target", target, shape, np.int32),
                _array("x", x, shape, np.float64), _array("y", y, shape, np.float64)]
            return self._observe("step", self._library.aurasim_worlds_step, c_uint32(ticks), *map(_address, arrays))

    def reset(self, worlds: ArrayLike | None = None, *, seed: ArrayLike | None = None) -> WorldsObservation:
        """Starts all worlds again, or those that `worlds` picks as a mask or as indexes.

        `seed` is a number for the first world, or an array with one for each of all worlds. Without it, a world that
        has played adds `count` to its seed, so that no two episodes are alike.
        """
        chosen = _mask_of(worlds, self.count)
        seeds = _array("seed", seed, (self.count,), np.uint64)
        if seeds is not None and seed is not None and np.ndim(seed) == 0:
            seeds = seeds + np.arange(self.count, dtype=np.uint64)
        with self._in_use():
            self._check("reset", self._library.aurasim_worlds_reset(self._handle, _address(chosen), _address(seeds)))
            return self._observe("reset", self._library.aurasim_worlds_observe)

    def observe(self) -> WorldsObservation:
        with self._in_use():
            return self._observe("observe", self._library.aurasim_worlds_observe)

    def hashes(self) -> NDArray[np.uint64]:
        """A hash of each whole world."""
        hashes = np.empty(self.count, np.uint64)
        with self._in_use():
            self._check("hashes", self._library.aurasim_worlds_hashes(self._handle, _address(hashes)))
        return hashes

    @contextlib.contextmanager
    def _in_use(self) -> Iterator[None]:
        with self._lock:
            if not self._close.alive:
                raise Error("these worlds are closed, or belong to the process from which this one was forked")
            yield

    def _observe(self, call: str, function: Any, *arguments: object) -> WorldsObservation:
        """The library writes straight into new arrays, so an observation that the caller keeps never changes."""
        units = np.empty((self.count, self.units), _UNIT)
        statuses = np.empty(self.count, _STATUS)
        self._check(call, function(self._handle, *arguments, c_size_t(self.units), _address(units), _address(statuses)))
        if not self._is_fixed and (needed := int(statuses["units_needed"].max())) > self.units:
            self.units = needed
            return self._observe(call, self._library.aurasim_worlds_observe)
        combat = np.empty(self._library.aurasim_worlds_combat(self._handle, None), _COMBAT)
        self._library.aurasim_worlds_combat(self._handle, _address(combat))
        return WorldsObservation(units, statuses, combat)

    def _check(self, call: str, status: int) -> None:
        if status < 0:
            raise Error(f"{call}(): {last_error(self._library)}")
