from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from ._errors import Error, describe_call
from ._values import plain

Done = TypeVar("Done")
Spawned = TypeVar("Spawned")
Message = TypeVar("Message")


def build(kind: type[Message], name: str, fields: Mapping[str, Any]) -> Message:
    """A message of `kind` whose field `name` has `fields`. A value that does not fit raises Error."""
    try:
        return kind(**{name: {key: plain(value) for key, value in fields.items() if value is not None}})
    except (TypeError, ValueError, OverflowError) as error:
        raise Error(f"{describe_call(name, fields)}: {error}") from None


class Commands(ABC, Generic[Spawned, Done]):
    """Each command of a scenario as a method. A Client sends it at once, and a Batch gathers it."""

    @abstractmethod
    def _command(self, name: str, /, **fields: object) -> Done:
        ...

    @abstractmethod
    def _spawned(self, done: Done) -> Spawned:
        ...

    def spawn(
        self, type: str, *, owner: int = 0, x: float = 0, y: float = 0, unit: int | None = None,
        level: int | None = None, life: float | None = None, mana: float | None = None,
        scenery: bool | None = None, lifetime: float | None = None,
    ) -> Spawned:
        """Adds a unit of a type such as "hfoo". A Client returns its id."""
        return self._spawned(self._command(
            "spawn", type=type, owner=owner, x=x, y=y, unit=unit, level=level, life=life, mana=mana,
            scenery=scenery, lifetime=lifetime))

    def set(
        self, unit: int, *, life: float | None = None, mana: float | None = None, level: int | None = None,
        owner: int | None = None, hidden: bool | None = None, invisible: bool | None = None,
        invulnerable: bool | None = None, lifetime: float | None = None,
    ) -> Done:
        """Changes the values that are given. A life of 0 kills."""
        return self._command(
            "set", unit=unit, life=life, mana=mana, level=level, owner=owner, hidden=hidden,
            invisible=invisible, invulnerable=invulnerable, lifetime=lifetime)

    def gain(
        self, unit: int, *, life: float = 0, mana: float = 0, strength: float = 0, agility: float = 0,
        intelligence: float = 0,
    ) -> Done:
        """Adds to a unit for good, as a tome does."""
        return self._command(
            "gain", unit=unit, life=life, mana=mana, strength=strength, agility=agility, intelligence=intelligence)

    def handicap(self, player: int, share: float = 1) -> Done:
        """Scales the max life of a player's units."""
        return self._command("handicap", player=player, share=share)

    def remove(self, unit: int) -> Done:
        """Takes a unit out of the world."""
        return self._command("remove", unit=unit)

    def revive(self, unit: int) -> Done:
        """Brings a dead unit back."""
        return self._command("revive", unit=unit)

    def stop(self, unit: int) -> Done:
        """Ends its order or its channel."""
        return self._command("stop", unit=unit)

    def place(self, unit: int, x: float, y: float) -> Done:
        """Puts it there at once, and ends its order."""
        return self._command("place", unit=unit, x=x, y=y)

    def move(self, unit: int, x: float, y: float) -> Done:
        """Has it walk there in a straight line."""
        return self._command("move", unit=unit, x=x, y=y)

    def add_ability(self, unit: int, ability: str, rank: int = 1) -> Done:
        return self._command("add_ability", unit=unit, ability=ability, rank=rank)

    def remove_ability(self, unit: int, ability: str) -> Done:
        return self._command("remove_ability", unit=unit, ability=ability)

    def learn(self, unit: int, ability: str) -> Done:
        """Raises a hero skill by one rank."""
        return self._command("learn", unit=unit, ability=ability)

    def add_item(self, unit: int, item: str) -> Done:
        return self._command("add_item", unit=unit, item=item)

    def remove_item(self, unit: int, item: str) -> Done:
        return self._command("remove_item", unit=unit, item=item)

    def damage(self, unit: int, amount: float) -> Done:
        """Takes life, whatever its armor."""
        return self._command("damage", unit=unit, amount=amount)

    def strike(self, unit: int, target: int, damage: float) -> Done:
        """One blow, with armor, lifesteal and thorns."""
        return self._command("strike", unit=unit, target=target, damage=damage)

    def attack(self, unit: int, target: int = 0, x: float = 0, y: float = 0) -> Done:
        """Has it fight the target. With none, it walks to the point and fights the foes that it meets."""
        return self._command("attack", unit=unit, target=target, x=x, y=y)

    def seed(self, value: int) -> Done:
        """Seeds all chance from now on."""
        return self._command("seed", value=value)

    def ally(self, player: int, other: int, allied: bool = True) -> Done:
        """How `player` regards `other`; it holds in that direction only."""
        return self._command("ally", player=player, other=other, allied=allied)

    def set_time(self, hour: float, frozen: bool = False) -> Done:
        return self._command("set_time", hour=hour, frozen=frozen)

    def blight(self, x: float, y: float, radius: float, blighted: bool = True) -> Done:
        return self._command("blight", x=x, y=y, radius=radius, blighted=blighted)

    def research(self, player: int, upgrade: str, level: int = 1) -> Done:
        return self._command("research", player=player, upgrade=upgrade, level=level)

    def cast(self, unit: int, ability: str, target: int = 0, x: float = 0, y: float = 0) -> Done:
        """With no target, the spell is on the unit itself."""
        return self._command("cast", unit=unit, ability=ability, target=target, x=x, y=y)

    def use_item(self, unit: int, item: str, target: int = 0, x: float = 0, y: float = 0) -> Done:
        return self._command("use_item", unit=unit, item=item, target=target, x=x, y=y)

    def toggle(self, unit: int, ability: str, on: bool = True) -> Done:
        """Switches an autocast, Immolation or Mana Shield."""
        return self._command("toggle", unit=unit, ability=ability, on=on)
