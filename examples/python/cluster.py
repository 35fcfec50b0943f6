"""Spreads the trials of one fight over a Dask cluster. An argument names its scheduler; otherwise it is local."""

import pickle
import sys

from distributed import Client as Cluster

import aurasim


def footman_wins(pickled: bytes, seed: int) -> bool:
    # Each trial unpickles a world of its own, since trials that run on one worker would share an argument.
    with pickle.loads(pickled) as world:
        world.seed(seed)
        world.step(900)
        seen = world.observe()
        return bool(seen.alive[0] and not seen.alive[1])


def main() -> None:
    with aurasim.local() as world:
        world.attack(world.spawn("hfoo"), world.spawn("hfoo", owner=1, x=90))
        world.attack(2, 1)
        pickled = pickle.dumps(world)

    with Cluster(sys.argv[1]) if sys.argv[1:] else Cluster(n_workers=2, dashboard_address=None) as cluster:
        wins = cluster.gather([cluster.submit(footman_wins, pickled, seed) for seed in range(40)])
    assert wins == [footman_wins(pickled, seed) for seed in range(40)], "a world played otherwise on a worker"
    print(f"the first footman wins {sum(wins)} of {len(wins)} trials")


if __name__ == "__main__":
    main()
