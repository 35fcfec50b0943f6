"""The three ways to get a Client."""

from __future__ import annotations

import os
import ssl
from collections.abc import Sequence
from typing import Union

from ._client import Client
from ._errors import Error
from ._library import LocalServer
from ._process import LaunchedServer
from ._program import default_program
from ._tcp import TcpServer
from ._values import plain

Path = Union[str, "os.PathLike[str]"]


def connect(
    address: str = "127.0.0.1:7450", *, token: str | None = None, match: str = "",
    tls: ssl.SSLContext | Path | bool = False, timeout: float | None = None, allow_plaintext: bool = False,
) -> Client:
    """Joins a match of a server that is running. With no `token`, it uses the one in AURASIM_TOKEN.

    `tls` is True to trust the system's authorities, the path of a PEM file of authorities, or a context. Without it a
    token goes only to loopback, unless `allow_plaintext` is set. `timeout` is how many seconds a call may wait.
    """
    if token is None:
        token = os.environ.get("AURASIM_TOKEN", "")
    return Client(TcpServer(address, token, _tls_context(tls), plain(timeout), allow_plaintext), match)


def launch(
    *, data: Path | Sequence[Path] = (), map: Path | None = None, chapter: str | None = None,
    data_set: str | None = None, language: str | None = None, scenario: Path | None = None,
    set: str | Sequence[str] = (), switches: str | Sequence[str] = (), players: int | None = None,
    stacking: str | None = None, saves: Path | None = None, replays: Path | None = None, seed: int | None = None,
    no_script: bool = False, viewer: str = "off", program: Path | None = None,
) -> Client:
    """Starts `aurasim serve --step`, and joins it. With no data, map or scenario the world is empty, on the demo data.

    The arguments are the program's flags; `switches` names those that take no value, such as "retail". `viewer` is a
    HOST:PORT at which to watch the match in a browser. The program is `program`, else AURASIM_PROGRAM, else ours.
    """
    if scenario == "-":
        raise Error("launch(): the server cannot read this program's standard input; give the scenario as a file")
    arguments = ["--step", "--empty", f"--http={viewer}", *(f"--{name}" for name in _texts(switches))]
    arguments += ["--no-script"] if no_script else []
    options = _options(
        data=_texts(data), map=map, chapter=chapter, data_set=data_set, language=language, scenario=scenario,
        set=_texts(set), players=players, stacking=stacking, saves=saves, replays=replays,
        seed=seed)
    for name, value in options.items():
        flag = name.replace("_", "-")
        arguments += [f"--{flag}={each}" for each in (value if isinstance(value, list) else [value])]
    path = os.fspath(program) if program else default_program()
    return Client(LaunchedServer(path, arguments))


def local(
    *, data: Path | Sequence[Path] = (), map: Path | None = None, chapter: str | None = None,
    data_set: str | None = None, language: str | None = None, scenario: Path | None = None,
    set: str | Sequence[str] = (), switches: str | Sequence[str] = (), players: int | None = None,
    stacking: str | None = None, saves: Path | None = None, replays: Path | None = None, seed: int | None = None,
    no_script: bool = False, library: Path | None = None,
) -> Client:
    """The same as launch(), but in this process, which is the quickest way.

    It uses libaurasim.so: `library`, else AURASIM_LIBRARY, else the one beside the program.
    """
    options = _options(
        data=_texts(data), map=map, chapter=chapter, data_set=data_set, language=language, scenario=scenario,
        set=_texts(set), switches=_texts(switches), players=players, stacking=stacking, saves=saves, replays=replays,
        seed=seed, no_script=bool(no_script))
    return Client(LocalServer(os.fspath(library) if library else None, options))


def _tls_context(tls: ssl.SSLContext | Path | bool) -> ssl.SSLContext | None:
    if isinstance(tls, ssl.SSLContext):
        return tls
    if not isinstance(tls, (str, os.PathLike)):
        return ssl.create_default_context() if tls else None
    try:
        return ssl.create_default_context(cafile=os.fspath(tls))
    except OSError as error:
        raise Error(f"connect(): tls={os.fspath(tls)!r} cannot be used as authorities in PEM form: {error}") from None


def _texts(given: Path | Sequence[Path]) -> list[str]:
    return [os.fspath(each) for each in ([given] if isinstance(given, (str, os.PathLike)) else given)]


def _options(**given: object) -> dict[str, object]:
    return {
        name: os.fspath(value) if isinstance(value, os.PathLike) else plain(value)
        for name, value in given.items() if value is not None
    }
