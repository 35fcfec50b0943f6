#!/usr/bin/env python3
"""Checks that the files which earlier releases wrote still play as those releases played them.

usage: stored_files.py PROGRAM spells FOLDER      for tests/fixtures/v1-spells
       stored_files.py PROGRAM released FOLDER    for ../shared/released, which has a folder for each release
"""
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

PROGRAM = sys.argv[1]
faults: list[str] = []


def run(*arguments: object) -> tuple[int, list[Any]]:
    """The program's exit status, and the JSON lines that it printed."""
    done = subprocess.run([PROGRAM, *map(str, arguments), "--json"], input="", capture_output=True, text=True)
    if done.returncode not in (0, 1) or "logic revision" in done.stderr:
        sys.exit(f"{arguments}: {done.stderr}")
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


@contextmanager
def serving(*flags: object) -> Iterator[str]:
    """Gives the address of a server in step mode. At the end it is killed, as by a crash."""
    command = [PROGRAM, "serve", "--listen=127.0.0.1:0", "--http=off", "--step", "--log-level=error"]
    with subprocess.Popen([*command, *map(str, flags)], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            yield server.stdout.readline().split()[-1]
        finally:
            server.kill()


@contextmanager
def copy_of(journal: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        for file in journal.iterdir():
            shutil.copyfile(file, Path(folder, file.name))
        yield Path(folder)


def ask(address: str, request: object) -> Any:
    return run("send", "--connect", address, json.dumps(request))[1][-1]


def agrees(found: Any, expected: Any) -> bool:
    """Whether they are equal, apart from fields that a later release has added."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return all(key in found and agrees(found[key], value) for key, value in expected.items())
    if isinstance(expected, list) and isinstance(found, list):
        return len(found) == len(expected) and all(map(agrees, found, expected))
    return bool(found == expected)


def check(what: str, found: list[Any], expected: list[Any]) -> None:
    for ours, theirs in zip([*found, "the end"], [*expected, "the end"]):
        if not agrees(ours, theirs):
            faults.append(f"{what}: expected {theirs}, but found {ours}")
            return


def check_spells(root: Path, name: str) -> None:
    folder = root / name
    lines = [json.loads(line) for line in (folder / "output.jsonl").read_text(encoding="utf-8").splitlines()]
    last_tick, save_tick = lines[-1]["tick"], 60
    status, found = run("replay", folder / "spells.recording")
    check(f"{name}: the recording", [status, *found], [0, *lines])

    with copy_of(folder / "journal") as scratch:
        scenario = (root / "scenario.jsonl").read_text(encoding="utf-8").splitlines()
        rest = [line for line in scenario if line.startswith("{") and json.loads(line)["tick"] > save_tick]
        (scratch / "rest.jsonl").write_text("\n".join(rest), encoding="utf-8")
        status, found = run("run", scratch / "rest.jsonl", "--load", folder / "spells.save")
        check(f"{name}: the save", [status, *found], [0, *(line for line in lines if line["tick"] > save_tick)])

    with copy_of(folder / "journal") as journal:
        with serving("--journal", journal, "--saves", journal / "saves") as address:
            tick = ask(address, {"step": {"ticks": last_tick + 1 - 150}})["ok"]["tick"]
            ask(address, {"save_match": {"save": "last"}})
        found = run("run", "-", "--load", journal / "saves/last.save")[1]
        check(f"{name}: the journal", [tick, *found], [last_tick + 1, lines[-1]])


def play_released(file: Path) -> list[Any]:
    """The exit status, the number of events and rejections, and the closing hash."""
    status, lines = run("replay", file) if file.suffix == ".recording" else run(
        "run", "-", "--load", file, "--until", 900)
    # expected.json counts only these kinds of lines.
    kinds = {"unit_spawn", "unit_death", "unit_remove", "buff_add", "buff_remove", "effect_spawn", "effect_destroy",
             "rejected"}
    return [status, sum(bool(kinds & set(line)) for line in lines), lines[-1].get("end")]


def check_release(folder: Path) -> None:
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    files = expected["files"]
    for name in files:
        if name.endswith((".recording", ".save")):
            # The third value is a digest of the printed events. The hashes that the program checks cover those.
            status, count, _, end = files[name][:4]
            check(f"{folder.name}/{name}", play_released(folder / name), [status, count, end])

    with copy_of(folder / "journal") as journal:
        for name in ("journal", "journal, started again"):
            with serving("--journal", journal) as address:
                matches = [each["match"] for each in ask(address, {"list_matches": {}})["match_list"]["matches"]]
                unit = ask(address, {"inspect": {"unit": 601}})["unit_state"]
                found = [matches, unit["life"], unit["max_life"], unit["x"], unit["move_speed"]]
                check(f"{folder.name}/{name}", found, files[name])
                ask(address, {"damage": {"unit": 601, "amount": 1}})

    with serving("--config", folder / "server.toml") as address:
        check(f"{folder.name}/server.toml", ["ok" in ask(address, {"ping": {}})], [files["server.toml"]])

    flags = [offer.split() for offer in expected["offered"] if " --" in offer]
    helps = {name: subprocess.check_output([PROGRAM, name, "--help"], text=True) for name in dict(flags)}
    faults.extend(f"{folder.name}: `{name}` has lost {flag}" for name, flag in flags if flag not in helps[name])


def main(kind: str, folder: Path) -> None:
    if kind == "spells":
        check_spells(folder, "default")
        check_spells(folder, "retail")
    elif not folder.is_dir():
        print("SKIPPED: it needs ../shared")
    else:
        releases = sorted(folder.glob("*/expected.json"))
        for release in releases:
            check_release(release.parent)
        if not releases:
            faults.append(f"{folder} holds no release")
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main(sys.argv[2], Path(sys.argv[3]))
