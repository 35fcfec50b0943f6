"""Prints the seconds of a bot's step in-process. Its argument is a folder that holds army.save; see clients.cpp."""

import sys
import time

import numpy as np

import aurasim

STEPS = 2000

with aurasim.local(saves=sys.argv[1]) as world:
    world.restore("army")
    units = np.arange(1, 51)
    goals = [(units % 100 * 100.0 + step % 8 * 40, units // 100 * 100.0 + step % 2 * 300) for step in range(8)]
    start = time.perf_counter()
    for step in range(STEPS):
        batch = world.batch()
        batch.move_many(units, *goals[step % 8])
        result = batch.run(step=1, observe=True)
    print((time.perf_counter() - start) / STEPS)
    assert len(result.observation.life) == 100 and not result.rejected
