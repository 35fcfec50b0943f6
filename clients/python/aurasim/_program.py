"""The program that comes inside the package."""

from __future__ import annotations

import os
import sys
from pathlib import Path

_BUNDLED = Path(__file__).parent / "bin" / "aurasim"


def default_program() -> str:
    """The one in AURASIM_PROGRAM, else the package's own, else the one on PATH."""
    return os.environ.get("AURASIM_PROGRAM") or (str(_BUNDLED) if _BUNDLED.exists() else "aurasim")


def main() -> None:
    """The `aurasim` command that pip installs."""
    os.execv(_BUNDLED, ["aurasim", *sys.argv[1:]])
