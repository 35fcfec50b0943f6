"""Each test runs the three ways: on a server that is running, on a launched one, and in this process."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

import aurasim
from aurasim.v1.protocol_pb2 import Snapshot

PROGRAM = os.environ.get("AURASIM_PROGRAM", "aurasim")


def serve(test, *arguments, listen="127.0.0.1:0", tokens=""):
    process = subprocess.Popen(
        [PROGRAM, "serve", "--listen", listen, "--http=off", "--step", "--empty", "--log-level=off", *arguments],
        stdout=subprocess.PIPE, text=True, env={**os.environ, "AURASIM_TOKENS": tokens})
    test.addCleanup(process.communicate)
    test.addCleanup(process.terminate)
    return process, process.stdout.readline().split()[-1]


def kinds(items):
    return ["snapshot" if isinstance(item, Snapshot) else item.WhichOneof("kind") for item in items]


class EachWay:
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="aura sim é")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.scenario = self.folder / "scenario.jsonl"
        self.scenario.write_text(
            '{"spawn": {"type": "nfoh", "owner": 15}}\n{"tick": 50, "spawn": {"unit": 99, "type": "hfoo"}}\n')
        self.world = self.start()
        self.addCleanup(self.world.close)
        self.footman = self.world.spawn("hfoo", x=100, life=100)

    def life(self, world):
        seen = world.observe()
        return seen.life[seen.row(self.footman)]

    def test_an_observation_agrees_with_inspect(self):
        self.assertEqual(self.world.step(30), 30)
        seen = self.world.observe()
        self.assertEqual(seen.unit.tolist(), [1, 2])
        self.assertGreater(seen.life[1], 100)
        state = self.world.inspect(seen.unit[1])
        for column in ("owner", "x", "y", "life", "max_life", "mana", "armor", "move_speed", "attack_speed"):
            self.assertEqual(getattr(seen, column)[1], getattr(state, column), column)
        self.assertEqual(self.world.observe(owners=[15]).unit.tolist(), [1])
        self.assertEqual(len(self.world.observe(units=[]).life), 0)

    def test_a_batch_goes_on_past_a_refused_command(self):
        batch = self.world.batch()
        batch.spawn("hfoo", x=500)
        batch.damage(77, 1)
        batch.place_many([3], 0, 400)
        batch.move_many(np.array([2, 78]), [1000, 0], 0)
        result = batch.run(step=10, observe=True)
        self.assertEqual((result.tick, result.spawned), (10, [3]))
        self.assertEqual(
            [str(each) for each in result.rejected],
            ["damage(unit=77, amount=1.0): there is no unit 77", "move(unit=78, x=0.0, y=0.0): there is no unit 78"])
        self.assertEqual(result.observation.y.tolist(), [0, 0, 400])
        self.assertEqual(result.observation.moving.tolist(), [False, True, False])

    def test_reset_plays_the_same_episode_with_its_scenario(self):
        self.world.checkpoint()
        lives = []
        for _ in range(2):
            self.world.step(60)
            lives.append(self.life(self.world))
            self.assertEqual(self.world.observe().unit.tolist(), [1, 2, 99])
            self.world.reset()
            self.assertEqual(self.life(self.world), 100)
        self.assertEqual(lives[0], lives[1])

    def test_reset_without_a_checkpoint_returns_to_the_start(self):
        self.world.step(5)
        self.world.reset()
        self.assertEqual((self.world.status().tick, self.world.observe().unit.tolist()), (0, [1]))

    def test_a_fork_goes_its_own_way(self):
        with self.world.fork() as fork:
            fork.damage(self.footman, 50)
            fork.step(60)
            self.assertEqual(self.life(self.world), 100)
            self.world.step(60)
            self.assertAlmostEqual(self.life(self.world) - self.life(fork), 50)

    def test_a_fork_keeps_the_checkpoint_that_it_started_with(self):
        self.world.step(5)
        self.world.checkpoint()
        with self.world.fork() as fork:
            self.world.step(20)
            self.world.checkpoint()
            fork.reset()
            self.world.reset()
            self.assertEqual(self.world.status().tick - fork.status().tick, 20)

    def test_a_fork_resets_into_its_scenario_after_its_parent_has_closed(self):
        self.world.step(5)
        self.world.checkpoint()
        self.world.step(60)
        with self.world.fork() as fork:
            self.world.close()
            fork.reset()
            self.assertEqual(fork.observe().unit.tolist(), [1, 2])
            self.assertEqual((fork.step(60), fork.observe().unit.tolist()), (65, [1, 2, 99]))

    def test_a_batch_of_the_greatest_size_is_taken_and_a_mask_is_no_list_of_ids(self):
        batch = self.world.batch()
        with self.assertRaisesRegex(aurasim.Error, "is a mask"):
            batch.place_many([True, False], 1, 1)
        batch.place_many([self.footman] * 100_000, 1, 1)
        self.assertEqual(batch.run().rejected, [])

    def test_events_come_once_and_a_reset_gives_a_snapshot(self):
        self.world.checkpoint()
        with self.world.events() as stream:
            self.world.step(1)
            self.assertEqual(kinds(stream.poll())[:3], ["snapshot", "unit_spawn", "unit_spawn"])
            self.assertEqual(stream.poll(), [])
            self.world.reset()
            self.assertEqual(kinds(stream.poll()), ["snapshot"])

    def test_each_episode_is_recorded_and_can_be_replayed(self):
        self.world.checkpoint()
        self.world.record("episode")
        self.world.step(30)
        life = self.life(self.world)
        self.world.reset()
        self.world.step(5)
        self.world.stop_recording()
        self.assertEqual(self.world.replays(), ["episode", "episode-2"])
        for name in self.world.replays():
            subprocess.run([PROGRAM, "replay", self.folder / f"{name}.recording"], check=True, capture_output=True)
        with self.world.replay("episode") as replay:
            replay.control(seek=30)
            self.assertEqual(self.life(replay), life)

    def test_any_numpy_scalar_serves_for_its_field(self):
        for kind in (np.float16, np.float32, np.float64, np.longdouble, np.int8, np.uint64, np.array):
            self.world.set(np.uint16(self.footman), life=kind(50), hidden=np.True_, invisible=np.array(False))
            state = self.world.inspect(np.int64(self.footman))
            self.assertEqual((state.life, state.hidden), (50, True))
        self.world.spawn(np.str_("hfoo"), owner=np.int8(1), scenery=np.False_)
        self.world.control(paused=np.False_, speed=np.float32(2))
        batch = self.world.batch()
        batch.ally(np.int32(0), np.int32(1), np.True_)
        result = batch.run(np.uint8(2), np.True_, region=np.float32([-9, -9, 9, 9]), owners=np.int8([1]))
        self.assertEqual((result.tick, result.rejected, result.observation.unit.tolist()), (2, [], [3]))

    def test_a_filter_that_would_pick_other_units_is_refused(self):
        self.assertRaisesRegex(aurasim.Error, "is a mask", self.world.observe, units=np.array([False, True]))
        self.assertRaisesRegex(aurasim.Error, "four numbers", self.world.observe, region=(-500, -500, 500))

    def test_an_error_names_the_command_and_the_reason(self):
        for call, message in [
            (lambda: self.world.move(7, 1, 2), r"move\(unit=7, x=1, y=2\): there is no unit 7"),
            (lambda: self.world.spawn("hfo0"), r"spawn\(type='hfo0'.*did you mean"),
            (lambda: self.world.stop(-1), r"stop\(unit=-1\): "),
            (lambda: self.world.save("a/b"), r"save.*is no name"),
            (lambda: self.world.batch().move_many([1, 2], [1], 0), "move_many: there are 2 units"),
            (lambda: self.world.batch().move_many([1, 2], None, 0), "move_many: a coordinate is None"),
        ]:
            self.assertRaisesRegex(aurasim.Error, message, call)
        self.assertEqual(self.world.step(), 1)
        self.world.close()
        self.assertRaisesRegex(aurasim.Error, "step.*closed", self.world.step)


class Connected(EachWay, unittest.TestCase):
    def start(self):
        return aurasim.connect(serve(self, "--scenario", self.scenario, "--replays", self.folder)[1])


class Launched(EachWay, unittest.TestCase):
    def start(self):
        return aurasim.launch(scenario=self.scenario, replays=self.folder)


class Local(EachWay, unittest.TestCase):
    def start(self):
        return aurasim.local(scenario=self.scenario, replays=self.folder)


class Edges(unittest.TestCase):
    def test_bad_options_are_named(self):
        for start in (aurasim.launch, aurasim.local):
            self.assertRaisesRegex(aurasim.Error, "no such folder", start, data="no such folder")
            self.assertRaisesRegex(aurasim.Error, "retail", start, switches=["retial"])
            self.assertRaisesRegex(aurasim.Error, "data.set.*root", start, data_set="branch")
            start(data_set="root").close()
        self.assertRaisesRegex(aurasim.Error, "HOST:PORT", aurasim.connect, "nonsense")

    def test_a_wrong_token_is_refused(self):
        address = serve(self, tokens="admin the-token-that-is-right")[1]
        with self.assertRaisesRegex(aurasim.Error, "the token is unknown") as caught:
            aurasim.connect(address, token="wrong")
        self.assertEqual(caught.exception.code, "UNAUTHENTICATED")

    def test_a_rejected_line_of_the_scenario_gives_a_warning(self):
        with tempfile.NamedTemporaryFile("w") as scenario:
            print('{"tick": 5, "stop": {"unit": 7}}', file=scenario, flush=True)
            for start in (aurasim.launch, aurasim.local):
                with self.assertWarnsRegex(UserWarning, "there is no unit 7"), start(scenario=scenario.name) as world:
                    world.step(10)

    def test_options_may_be_numpy_scalars(self):
        for start in (aurasim.launch, aurasim.local):
            start(players=np.int64(12)).close()
        aurasim.connect(serve(self)[1], timeout=np.float32(60)).close()

    def test_a_token_goes_beyond_loopback_in_the_clear_only_on_request(self):
        token = "the-token-of-the-admin"
        # 0.0.0.0 is no loopback address, but it leads to this test's own server.
        address = serve(self, tokens=f"admin {token}")[1].replace("127.0.0.1", "0.0.0.0")
        self.assertRaisesRegex(aurasim.Error, "in the clear", aurasim.connect, address, token=token)
        aurasim.connect(address, token=token, allow_plaintext=True).close()
        examples = Path(__file__).parents[2] / "examples"
        commands = [[sys.executable, examples / "python/fountain.py", address]]
        if shutil.which("node"):
            commands.append(["node", examples / "javascript/fountain.mjs", f"ws://{address}/ws"])
        for command in commands:
            refused = subprocess.run(
                command, env={**os.environ, "AURASIM_TOKEN": token}, capture_output=True, text=True, timeout=60)
            self.assertIn("in the clear", refused.stderr)

    def test_tls_takes_the_path_of_an_authority(self):
        with tempfile.TemporaryDirectory() as folder:
            certificate, key = Path(folder, "cert.pem"), Path(folder, "key.pem")
            subprocess.run(
                ["openssl", "req", "-x509", "-nodes", "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1",
                 "-newkey", "rsa:2048", "-keyout", key, "-out", certificate], check=True, capture_output=True)
            address = serve(self, "--tls-cert", certificate, "--tls-key", key)[1]
            for authority in (certificate, str(certificate)):
                with aurasim.connect(address, tls=authority) as world:
                    self.assertEqual(world.batch().run().tick, 0)
            self.assertRaisesRegex(aurasim.Error, "key.pem.* cannot be used", aurasim.connect, address, tls=key)

    def test_a_filtered_stream_resumes_after_a_lost_connection(self):
        with aurasim.connect(serve(self)[1]) as world, world.events(owners=[0]) as stream:
            world.spawn("hfoo")
            world.step()
            self.assertEqual(kinds(stream.poll()), ["snapshot", "unit_spawn"])
            stream._connection._transport._socket.shutdown(socket.SHUT_RDWR)
            world.spawn("hfoo", owner=1)
            world.damage(1, 10_000)
            world.step(3)
            self.assertEqual(kinds(stream.poll()), ["unit_death"])

    def test_a_stream_outlasts_a_restart(self):
        with tempfile.TemporaryDirectory() as journal:
            process, address = serve(self, "--journal", journal)
            with aurasim.connect(address) as world, world.events() as stream:
                world.spawn("hfoo")
                world.step()
                stream.poll()
                process.kill()
                process.wait()
                process = serve(self, "--journal", journal, listen=address)[0]
                self.assertEqual([unit.type for unit in next(iter(stream)).units], ["hfoo"])
                self.assertRaises(aurasim.Disconnected, world.step)
                process.terminate()
                process.wait()
