"""Many worlds at once, the Gymnasium environment, and worlds that move between processes."""

import os
import pickle
import tempfile
import unittest
import warnings
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

import aurasim
import aurasim.gym
from aurasim import Action, rawcode

SKIRMISH = Path(aurasim.__file__).with_name("skirmish.jsonl")
CLERIC, PALADIN, SHAMAN = 4, 5, 11


def orders(worlds, **columns):
    """Arrays in which only the first world's units have an order, each as column=(action, target)."""
    action, target = np.zeros((2, len(worlds), worlds.units), int)
    for column, order in columns.items():
        action[0, int(column[1:])], target[0, int(column[1:])] = order
    return {"action": action, "target": target}


class WorldsTest(unittest.TestCase):
    def open(self, count=3, **options):
        return self.enterContext(aurasim.Worlds(count, **{"scenario": SKIRMISH, "seed": 5, **options}))

    def test_each_world_plays_as_one_alone_with_its_seed_on_any_number_of_threads(self):
        worlds, threaded = self.open(64, threads=1), self.open(64, threads=2)
        for each in (worlds, threaded):
            each.reset()
            seen = each.step(150, action=Action.ATTACK)
        self.assertEqual(seen.life.shape, (64, 12))
        np.testing.assert_array_equal(worlds.hashes(), threaded.hashes())
        self.assertFalse((seen.life[0] == seen.life[1]).all())
        with aurasim.local(scenario=SKIRMISH, seed=7) as alone:
            for unit in range(1, 13):
                alone.attack(unit)
            alone.step(150)
            self.assertEqual(int(alone.hash(), 16), worlds.hashes()[2])
            for name in ("type", "level", "x", "life", "mana", "armor", "life_regen", "mana_regen", "flags"):
                np.testing.assert_array_equal(getattr(alone.observe(), name), getattr(seen, name)[2], name)

    def test_a_world_resets_alone_with_a_new_seed(self):
        worlds = self.open()
        kept = worlds.step(60)
        seen = worlds.reset([1])
        self.assertEqual(list(seen.tick), [60, 0, 60])
        self.assertEqual(list(seen.seed), [5, 9, 7])
        self.assertTrue((seen.life[1] == seen.max_life[1]).all())
        self.assertFalse((kept.life[1] == kept.max_life[1]).all())
        self.assertEqual(list(worlds.reset(np.array([True, False, False]), seed=[1, 2, 3]).seed), [1, 9, 7])

    def test_spells_have_a_mask_a_cooldown_and_a_record(self):
        worlds = self.open()
        seen = worlds.step(50)
        self.assertEqual(seen.type[0, PALADIN], rawcode("Hpal"))
        self.assertIn(rawcode("BHad"), seen.buffs[0, 0])
        hit = seen.combat[0]
        self.assertTrue(hit["damage"] > 0 and seen.owner[0, hit["source"]] == 1 and seen.owner[0, hit["target"]] == 0)
        slot = list(seen.spells[0, CLERIC]).index(rawcode("Ahea"))
        self.assertTrue(seen.legal[0, CLERIC, Action.CAST + slot])
        self.assertFalse(seen.legal[0, 0, Action.CAST])

        seen = worlds.step(**orders(worlds, c4=(Action.CAST + slot, hit["target"]), c0=(Action.CAST, -1), c1=(99, 0),
                                    c2=(Action.ATTACK, 50), c3=(Action.ATTACK, 6)))
        self.assertEqual(list(seen.illegal), [3, 0, 0])
        self.assertEqual(seen.target[0, 3], 6)
        heal, = seen.combat[seen.combat["healing"] > 0]
        self.assertEqual((heal["source"], heal["target"], heal["ability"]), (CLERIC, hit["target"], rawcode("Ahea")))
        self.assertGreater(seen.cooldowns[0, CLERIC, slot], 0)
        self.assertFalse(seen.legal[0, CLERIC, Action.CAST + slot])

    def test_a_summon_widens_the_arrays_unless_they_are_fixed(self):
        for max_units, width in ((None, 13), (12, 12)):
            worlds = self.open(max_units=max_units)
            slot = list(worlds.observe().spells[0, SHAMAN]).index(rawcode("Ahwd"))
            seen = worlds.step(**orders(worlds, c11=(Action.CAST + slot, -1)), x=300, y=200)
            self.assertEqual(seen.unit.shape, (3, width))
            self.assertEqual(list(seen.units_needed), [13, 12, 12])
            self.assertEqual(list(seen.alive.sum(axis=1)), [width, 12, 12])

    def test_a_column_names_one_unit_throughout_a_step(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "turnover.jsonl")
        path.write_text("""{"spawn": {"type": "hfoo"}}
            {"tick": 1, "remove": {"unit": 1}}
            {"tick": 2, "spawn": {"type": "hcle"}}
            {"tick": 5, "spawn": {"type": "hcle"}}""")
        worlds = self.open(1, scenario=path)
        seen = worlds.step(4, action=[[Action.STOP, 0, 0]], target=2)
        self.assertEqual((list(seen.unit[0]), seen.illegal[0]), ([0, 2, 0], 0))
        self.assertEqual(list(worlds.step(4).unit[0]), [3, 2, 0])

    def test_bad_arrays_change_no_world(self):
        worlds = self.open()
        before = worlds.hashes()
        for arguments, message in (
            ({"action": np.zeros((3, 11), int)}, "shape"), ({"action": np.zeros((3, 12))}, "integers"),
            ({"action": 2, "x": np.nan}, "NaN"), ({"action": 2**40}, "fit"), ({"action": "move"}, "integers"),
            ({"x": 1}, "need an `action`"), ({"ticks": -1}, "whole number"), ({"ticks": 1.5}, "whole number"),
        ):
            self.assertRaisesRegex(aurasim.Error, message, worlds.step, **arguments)
        self.assertRaisesRegex(aurasim.Error, "3 worlds", worlds.reset, [3])
        self.assertRaisesRegex(aurasim.Error, "one row", worlds.reset, np.zeros((3, 2), int))
        self.assertRaisesRegex(aurasim.Error, "bools", worlds.reset, np.array([0, 0, 1]))
        self.assertRaisesRegex(aurasim.Error, "fit", worlds.reset, seed=-1)
        np.testing.assert_array_equal(worlds.hashes(), before)
        self.assertRaisesRegex(aurasim.Error, "from 1 to", aurasim.Worlds, 10**7)


class GymTest(unittest.TestCase):
    def test_it_passes_the_checker_without_a_warning(self):
        with warnings.catch_warnings(), gymnasium.make("aurasim/Fight-v0") as env:
            warnings.simplefilter("error")
            check_env(env.unwrapped)

    def test_a_wave_that_is_still_to_come_ends_nothing_and_costs_nothing(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "waves.jsonl")
        path.write_text("""{"spawn": {"type": "hfoo"}}
            {"spawn": {"type": "hfoo", "owner": 1, "x": 5000}}
            {"tick": 1, "set": {"unit": 2, "life": 0}}
            {"tick": 7, "spawn": {"type": "hfoo", "owner": 1, "x": 5000}}""")
        with gymnasium.make("aurasim/Fight-v0", scenario=path, render_mode=None) as env:
            env.reset()
            self.assertEqual([env.step(np.zeros((1, 2), int))[1:3] for _ in range(2)], [(1, False), (0, False)])

    def test_the_vector_form_ends_episodes_and_starts_them_again(self):
        fights = gymnasium.make_vec("aurasim/Fight-v0", num_envs=2)
        self.addCleanup(fights.close)
        first, _ = fights.reset(seed=1)
        idle, total, terminated = np.zeros(fights.action_space.shape, int), 0, [False]
        for _ in range(600):
            features, reward, terminated, truncated, _ = fights.step(idle)
            total += reward[0]
            if terminated[0] or truncated[0]:
                break
        self.assertLess(total, -0.5)
        features, reward, *_ = fights.step(idle)
        np.testing.assert_array_equal(features[0], first[0])
        self.assertEqual(reward[0], 0)


class MovingTest(unittest.TestCase):
    def test_a_pickle_has_the_world_its_rules_its_scenario_and_its_start(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "mine.jsonl")
        path.write_text(SKIRMISH.read_text() + '{"tick": 70, "spawn": {"type": "hfoo"}}')
        world = self.enterContext(aurasim.local(scenario=path, set="hfoo.HP=777", seed=3))
        os.remove(path)
        world.step(50)
        world.damage(1, 5)
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            with pickle.loads(pickle.dumps(world)) as copy:
                for act in (lambda it: None, lambda it: it.step(50), aurasim.Client.reset, lambda it: it.step(80)):
                    act(world), act(copy)
                    self.assertEqual(copy.hash(), world.hash())
                self.assertEqual(copy.observe().max_life[12], 777)
        with self.assertRaisesRegex(aurasim.Error, "newer version"):
            aurasim.Client.__new__(aurasim.Client).__setstate__({**world.__getstate__(), "version": 2})

    def test_a_match_moves_to_another_server(self):
        old, new = self.enterContext(aurasim.launch(scenario=SKIRMISH)), self.enterContext(aurasim.launch())
        old.step(40)
        old.save("moving")
        new.import_save("moving", old.export_save("moving"))
        new.create_match("arena", save="moving", step=True)
        with aurasim.Client(new._server, "arena") as moved:
            old.step(30), moved.step(30)
            self.assertEqual(moved.hash(), old.hash())
        self.assertRaisesRegex(TypeError, "local", pickle.dumps, old)
