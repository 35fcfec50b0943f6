"""Footmen take damage, and the wounded walk to a fountain. It tries three thresholds for turning back."""

import aurasim

with aurasim.local() as world:  # Or aurasim.launch(), or aurasim.connect("HOST:PORT").
    world.spawn("nfoh", owner=15, x=0, y=0)
    for row in range(10):
        world.spawn("hfoo", x=1500, y=50 * row)
    world.checkpoint()

    for threshold in (0.1, 0.3, 0.6):
        world.reset()
        seen = world.observe(owners=[0])
        for _ in range(60):
            batch = world.batch()
            for unit in seen.unit[seen.alive & (seen.x > 1000)]:
                batch.damage(unit, 30)
            wounded = seen.alive & (seen.life < threshold * seen.max_life)
            healed = seen.life == seen.max_life
            batch.move_many(seen.unit[wounded], 100, 0)
            batch.move_many(seen.unit[healed], 1500, seen.y[healed])
            seen = batch.run(step=10, observe=True, owners=[0]).observation
        print(f"turning back at {threshold:.0%} life: {seen.alive.sum()} of {len(seen)} survive")
