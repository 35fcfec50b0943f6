"""Plays 256 skirmishes at once, twice: with each unit at a random foe, and with all at the weakest."""

import gymnasium
import numpy as np

from aurasim.gym import FEATURES

ATTACK = 6

for policy in ("spread", "focus"):
    fights = gymnasium.make_vec("aurasim/Fight-v0", num_envs=256)
    features, _ = fights.reset(seed=0)
    taste = np.random.default_rng(0).random((256, 6, 12))
    returns, is_over = np.zeros(256), np.zeros(256, bool)
    while not is_over.all():
        is_foe, life = (features[:, None, :, FEATURES.index(name)] for name in ("is_foe", "life"))
        target = np.where(is_foe, taste if policy == "spread" else life + 0 * taste, np.inf).argmin(axis=2)
        features, reward, terminated, truncated, _ = fights.step(np.stack([np.full_like(target, ATTACK), target], 2))
        returns += reward * ~is_over
        is_over |= terminated | truncated
    fights.close()
    print(f"{policy}: the mean return is {returns.mean():.2f}")
