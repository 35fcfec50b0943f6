"""Plays 256 skirmishes at once, twice: standing still, and with all units attacking the weakest foe."""

import gymnasium
import numpy as np

from aurasim.gym import FEATURES

ATTACK = 6

for policy, verb in (("idle", 0), ("focus", ATTACK)):
    fights = gymnasium.make_vec("aurasim/Fight-v0", num_envs=256)
    features, _ = fights.reset(seed=0)
    returns, is_over = np.zeros(256), np.zeros(256, bool)
    while not is_over.all():
        is_foe, life = (features[..., FEATURES.index(name)] for name in ("is_foe", "life"))
        target = np.where(is_foe, life, np.inf).argmin(axis=1)[:, None].repeat(6, axis=1)
        features, reward, terminated, truncated, _ = fights.step(np.stack([np.full_like(target, verb), target], 2))
        returns += reward * ~is_over
        is_over |= terminated | truncated
    fights.close()
    print(f"{policy}: the mean return is {returns.mean():.2f}")
