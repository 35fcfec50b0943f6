"""Builds the program and its library, and puts them into the package.

AURASIM_BUILD names a build folder to take them from. With AURASIM_CLIENT_ONLY=1 the package has neither.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parent.parent.parent
IS_BUNDLED = os.environ.get("AURASIM_CLIENT_ONLY") != "1" and (
    "AURASIM_BUILD" in os.environ or (ROOT / "CMakePresets.json").exists())
WAY_OUT = "scripts/run in a clone installs all that the build needs. For connect() alone, set AURASIM_CLIENT_ONLY=1."


def build_natively() -> Path:
    """Returns the folder that holds the program and the library."""
    if named := os.environ.get("AURASIM_BUILD"):
        return Path(named)
    if missing := [tool for tool in ("cmake", "ninja", "protoc") if not shutil.which(tool)]:
        raise SystemExit(f"aurasim cannot be built without {', '.join(missing)}. {WAY_OUT}")
    configured = subprocess.run(["cmake", "--preset", "default"], cwd=ROOT, capture_output=True, text=True)
    if configured.returncode != 0:
        first_error = re.search(r"CMake Error.*\n((?:  .+\n)+)", configured.stderr)
        cause = " ".join(first_error[1].split()) if first_error else configured.stderr
        raise SystemExit(f"aurasim cannot be built: {cause.rstrip('.')}. {WAY_OUT}")
    # A translation unit takes up to 2 GB to compile.
    jobs = max(1, min(os.cpu_count() or 1, os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2_000_000_000))
    subprocess.run(["ninja", "-C", ROOT / "build", f"-j{jobs}", "aurasim"], check=True)
    return ROOT / "build"


class BuildWithProgram(build_py):
    def run(self) -> None:
        super().run()
        target = Path(self.build_lib, "aurasim", "bin")
        target.mkdir(exist_ok=True)
        built = build_natively()
        for name in ("aurasim", "libaurasim.so.1"):
            subprocess.run(["strip", "-o", target / name, built / name], check=True)


class NativeDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class AnyPythonWheel(Distribution().get_command_class("bdist_wheel")):  # type: ignore[misc]
    """The library is loaded through ctypes, so one wheel serves every version of Python."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", sysconfig.get_platform().replace("-", "_")


if IS_BUNDLED:
    setup(
        distclass=NativeDistribution, cmdclass={"build_py": BuildWithProgram, "bdist_wheel": AnyPythonWheel},
        entry_points={"console_scripts": ["aurasim = aurasim._program:main"]})
else:
    setup(entry_points={})
