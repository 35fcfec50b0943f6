"""Prints the seconds of a step of 1,024 worlds. Its arguments are a scenario and a number of threads; see hosts.cpp."""

import sys
import time

import numpy as np

import aurasim

WARM_UP, STEPS = 20, 100

with aurasim.Worlds(1024, scenario=sys.argv[1], threads=int(sys.argv[2])) as worlds:
    column = np.tile(np.arange(12, dtype=np.int32), (1024, 1))
    action = np.where(column < 6, aurasim.Action.ATTACK, aurasim.Action.NONE).astype(np.int32)
    targets = [6 + (column + turn) % 6 for turn in range(6)]
    for step in range(WARM_UP + STEPS):
        if step == WARM_UP:
            start = time.perf_counter()
        seen = worlds.step(action=action, target=targets[step // 20])
    print((time.perf_counter() - start) / STEPS)
    assert seen.alive.all() and not seen.illegal.any() and (seen.life < seen.max_life).any()
