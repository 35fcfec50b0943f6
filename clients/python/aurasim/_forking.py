"""Keeps a child of os.fork() from using or ending what belongs to its parent."""

from __future__ import annotations

import os
import weakref
from typing import Protocol


class Owned(Protocol):
    def disown(self) -> None:
        """Runs in the child. It lets go of the child's copies, in a way that the parent does not notice."""


PARENTS_CLIENT = "this client belongs to the process that made it; after os.fork(), make a new one"

#: Whatever is added here is disowned in each child.
owned: weakref.WeakSet[Owned] = weakref.WeakSet()


def _disown_all() -> None:
    for each in list(owned):
        each.disown()
    owned.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
