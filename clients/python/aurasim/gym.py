"""A fight as a Gymnasium environment. Importing this module registers it as "aurasim/Fight-v0"."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._errors import Error
from ._worlds import SPELL_SLOTS, Action, Worlds, WorldsObservation

FEATURES = ("alive", "is_own", "is_foe", "x", "y", "life", "mana", "max_life", "weapon_cooldown", "target")
_STRIDE = 200
#: The verbs are: nothing, stop, a move in each of four directions, attack, and each spell.
_ACTIONS = np.array(
    [Action.NONE, Action.STOP, *[Action.MOVE] * 4, Action.ATTACK, *range(Action.CAST, Action.CAST + SPELL_SLOTS)])
_MOVES = np.zeros((len(_ACTIONS), 2))
_MOVES[2:6] = _STRIDE * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
_BOUND = 1e6

Info = dict[str, Any]


class FightVectorEnv(VectorEnv):
    """Many fights. The agent orders the units that `player` has at the start, every `ticks` ticks.

    An action has a verb and a target's column for each of those units. The observation has a row of FEATURES for each
    unit. The reward is the share of their starting life that the foes have lost in the step, less the player's own.
    An episode ends when either has no unit that is alive, will return or has yet to spawn.
    `options` are those of Worlds.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, num_envs: int = 1, *, player: int = 0, ticks: int = 5, max_steps: int = 600, render_mode: None = None,
        **options: Any,
    ) -> None:
        self.closed = True  # If the next lines fail, there is nothing to close.
        if render_mode is not None:
            raise Error(f"render_mode={render_mode!r}: this environment does not render")
        if "map" not in options:
            options.setdefault("scenario", Path(__file__).with_name("skirmish.jsonl"))
        self.worlds = Worlds(num_envs, **options)
        self.closed = False
        self.num_envs, self._player, self._ticks, self._max_steps = num_envs, player, ticks, max_steps
        self._width = self.worlds.units
        self._seen = self.worlds.observe()
        self._own = np.flatnonzero((self._seen.owner[0] == player) & self._seen.alive[0])
        if not self._own.size:
            raise Error(f"player {player} has no unit at the start of the scenario")
        slots = len(self.worlds.players)
        self._is_foe = np.arange(slots) <= slots - 4  # The last three neutral slots are harmless.
        self._is_foe[[player, *self.worlds.players[player].allies]] = False
        self._full_life = self._by_side(self._seen, self._seen.life)[:, 0]
        if not self._full_life.all():
            raise Error(f"player {player} has no foe at the start of the scenario")
        self._is_over = np.zeros(num_envs, np.bool_)

        self.single_observation_space = gymnasium.spaces.Box(-_BOUND, _BOUND, (self._width, len(FEATURES)), np.float32)
        self.single_action_space = gymnasium.spaces.MultiDiscrete([[len(_ACTIONS), self._width]] * len(self._own))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[NDArray[np.float32], Info]:
        super().reset(seed=seed)
        chosen = (options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_))
        self._seen = self.worlds.reset(chosen, seed=seed)
        self._is_over[chosen] = False
        return self._features(), self._info()

    def step(self, actions: ArrayLike) -> tuple[
        NDArray[np.float32], NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info,
    ]:
        before = self._seen
        self._seen = self.worlds.step(self._ticks, **self._orders(np.asarray(actions)))
        if self._is_over.any():
            self._seen = self.worlds.reset(self._is_over)
        after, width = self._seen, before.unit.shape[1]
        # A unit that arrives or is removed has lost nothing.
        losses = (before.life - after.life[:, :width]) * (before.unit == after.unit[:, :width])
        own_loss, foes_loss = self._by_side(before, losses) / self._full_life[:, None]
        reward = np.where(self._is_over, 0.0, foes_loss - own_loss)
        terminated = ~self._by_side(after, after.alive | after.will_return).all(axis=0) & ~after.awaits_units
        truncated = self._seen.tick >= self._max_steps * self._ticks
        self._is_over = terminated | truncated
        return self._features(), reward, terminated, truncated, self._info()

    def close_extras(self, **unused: Any) -> None:
        self.worlds.close()

    def _orders(self, actions: NDArray[Any]) -> dict[str, NDArray[Any]]:
        if actions.dtype.kind not in "iu" or not self.action_space.contains(actions.astype(np.int64)):
            raise Error(f"step(): give integers of the shape {self.action_space.shape}, within the action space")
        verb, target = actions[..., 0], actions[..., 1]
        seen, own = self._seen, self._own
        is_aimed = _ACTIONS[verb] >= Action.ATTACK
        orders = {"action": np.where(seen.alive[:, own] & (seen.owner[:, own] == self._player), _ACTIONS[verb], 0)}
        orders["target"] = np.where(is_aimed, target, -1)
        for axis, (name, at) in enumerate((("x", seen.x), ("y", seen.y))):
            orders[name] = np.where(is_aimed, np.take_along_axis(at, target, 1), at[:, own] + _MOVES[verb, axis])
        for name, values in orders.items():
            orders[name] = np.zeros(seen.unit.shape, values.dtype)
            orders[name][:, own] = values
        return orders

    def _by_side(self, seen: WorldsObservation, values: NDArray[Any]) -> NDArray[Any]:
        """The sum over the player's units in each world, and then that over its foes."""
        sides = (seen.owner == self._player, self._is_foe[seen.owner])
        return np.stack([(values * side).sum(axis=1) for side in sides])

    def _features(self) -> NDArray[np.float32]:
        """Places and max life are in thousands, and life and mana are shares. What the player cannot see is zeros."""
        seen = self._seen
        is_foe = self._is_foe[seen.owner]
        rows = np.stack([
            seen.alive, seen.owner == self._player, is_foe, seen.x / 1000, seen.y / 1000,
            seen.life / np.maximum(seen.max_life, 1), seen.mana / np.maximum(seen.max_mana, 1), seen.max_life / 1000,
            seen.weapon_cooldown, seen.target], axis=-1)
        rows[~seen.alive | seen.hidden | (seen.invisible & is_foe)] = 0
        features: NDArray[np.float32] = rows[:, :self._width].clip(-_BOUND, _BOUND).astype(np.float32)
        return features

    def _info(self) -> Info:
        return {"action_mask": self._seen.legal[:, self._own][..., _ACTIONS], "illegal": self._seen.illegal.copy()}


class FightEnv(gymnasium.Env):
    """One fight. It takes the arguments of FightVectorEnv."""

    def __init__(self, **options: Any) -> None:
        options.setdefault("threads", 1)
        self._fights = FightVectorEnv(1, **options)
        self.observation_space = self._fights.single_observation_space
        self.action_space = self._fights.single_action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[NDArray[np.float32], Info]:
        super().reset(seed=seed)
        # Each episode draws a seed, so that environments with neighbouring seeds do not play each other's episodes.
        features, info = self._fights.reset(seed=int(self.np_random.integers(2**63)))
        return features[0], {name: values[0] for name, values in info.items()}

    def step(self, action: ArrayLike) -> tuple[NDArray[np.float32], float, bool, bool, Info]:
        features, reward, terminated, truncated, info = self._fights.step(np.asarray(action)[None])
        first = {name: values[0] for name, values in info.items()}
        return features[0], float(reward[0]), bool(terminated[0]), bool(truncated[0]), first

    def close(self) -> None:
        self._fights.close()


gymnasium.register("aurasim/Fight-v0", entry_point=FightEnv, vector_entry_point=FightVectorEnv)
