"""A world lives as long as its client, and no longer."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
import textwrap
import threading
import unittest
from pathlib import Path

import aurasim
from aurasim._tcp import TcpServer, TcpTransport
from aurasim._varint import encode_varint
from aurasim.v1.protocol_pb2 import Request
from test_client import PROGRAM, serve

PATIENCE_SECONDS = 60


def await_idle_drop(address):
    """Returns once the server has dropped a connection that was made now and then stayed silent."""
    with contextlib.closing(TcpServer(address, timeout=PATIENCE_SECONDS).join("")) as silent:
        assert b"idle for" in silent.receive()


class Lifetime(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start_python(self, source):
        """It has a process group of its own, as under a shell, and the group is killed after the test."""
        source = "import aurasim, os, signal, sys, time\n" + textwrap.dedent(source)
        process = subprocess.Popen(
            [sys.executable, "-W", "error::ResourceWarning", "-W", "ignore::DeprecationWarning", "-c", source],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, cwd=self.folder,
            start_new_session=True)

        def end():
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.__exit__(None, None, None)

        self.addCleanup(end)
        return process

    def output_of(self, source):
        return self.start_python(source).communicate(timeout=PATIENCE_SECONDS)[0]

    def test_a_connected_client_keeps_itself_alive(self):
        address = serve(self, "--idle-timeout=4")[1]
        with aurasim.connect(address) as world, world.fork() as fork:
            await_idle_drop(address)
            self.assertEqual((world.step(), fork.step(2)), (1, 2))

    def test_a_launched_server_never_drops_its_client_as_idle(self):
        # A flag wins over a config file, whose short timeout stands in for the default.
        (self.folder / "short.toml").write_text("idle-timeout = 0.5")
        with aurasim.launch(switches=[f"config={self.folder / 'short.toml'}"]) as world:
            await_idle_drop(serve(self, "--idle-timeout=2")[1])
            self.assertEqual(world.step(), 1)

    def test_a_launched_server_outlives_a_caught_ctrl_c(self):
        self.assertEqual(self.output_of("""
            signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job ignores it.
            with aurasim.launch() as world:
                try:
                    os.killpg(0, signal.SIGINT)
                    time.sleep(60)
                except KeyboardInterrupt:
                    print(sum(world.step() for _ in range(100)))
            """), "5050\n")

    def test_a_message_that_ctrl_c_interrupts_is_finished_before_the_next(self):
        large = bytes(32 << 20)
        expected = encode_varint(len(large)) + large + b"\x04next"
        with socket.create_server(("127.0.0.1", 0)) as listener:
            transport = TcpTransport(TcpServer(f"127.0.0.1:{listener.getsockname()[1]}"))
            peer = listener.accept()[0]

        def interrupt_once_it_sends():
            peer.recv(1, socket.MSG_PEEK)
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

        def send_the_next():
            with contextlib.closing(transport):
                transport.send(b"next")

        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        with peer, peer.makefile("rb") as received:
            with self.assertRaises(KeyboardInterrupt):
                threading.Thread(target=interrupt_once_it_sends).start()
                transport.send(large)
            threading.Thread(target=send_the_next).start()
            self.assertTrue(received.read() == expected)

    def test_a_launched_server_ends_with_its_parent_though_a_forked_child_lives_on(self):
        for ending in (signal.SIGTERM, signal.SIGKILL):
            parent = self.start_python("""
                world = aurasim.launch()
                if os.fork() == 0:
                    print(world._server.address, flush=True)
                sys.stdin.read()
                """)
            address = parent.stdout.readline().strip()
            with contextlib.closing(TcpServer(address, timeout=PATIENCE_SECONDS).join("")) as onlooker:
                parent.send_signal(ending)
                self.assertIn(b"shutting down", onlooker.receive())

    def test_a_forked_child_exits_and_leaves_its_parents_world_alone(self):
        address = serve(self, "--replays", self.folder)[1]
        for name, start in [
            ("launched", "launch(replays='.')"), ("local", "local(replays='.')"), ("connected", f"connect({address!r})")
        ]:
            with self.subTest(name):
                self.assertEqual(self.output_of(f"""
                    with aurasim.{start} as world, world.fork() as fork:
                        world.record({name!r})
                        world.step(5)
                        if os.fork() == 0:
                            try:
                                world.step()
                            except aurasim.Disconnected as error:
                                print("os.fork()" in str(error))
                            sys.exit()
                        print(os.wait()[1], world.step(), fork.step())
                        world.stop_recording()
                    """), "True\n0 6 1\n")
                replayed = subprocess.run([PROGRAM, "replay", self.folder / f"{name}.recording"], capture_output=True)
                self.assertEqual((replayed.returncode, replayed.stderr), (0, b""))

    def test_a_checkpoint_is_no_named_save_and_goes_with_its_client(self):
        address = serve(self, "--max-saves=1", "--saves", self.folder)[1]
        self.output_of(f"""
            world = aurasim.connect({address!r})
            world.reset()
            os._exit(0)
            """)
        with aurasim.connect(address) as world, contextlib.ExitStack() as forks:
            self.assertEqual(world.request(Request(list_matches={})).match_list.saves, [])
            for tick in range(1, 4):
                fork = forks.enter_context(world.fork())
                fork.step(tick)
                fork.checkpoint()
                fork.step()
                fork.reset()
                self.assertEqual(fork.status().tick, tick)
            world.save("mine")
            self.assertEqual(world.request(Request(list_matches={})).match_list.saves, ["mine"])
