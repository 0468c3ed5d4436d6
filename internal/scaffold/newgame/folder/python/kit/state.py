"""What a game is made from."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from .declare import plain, record_of
from .rng import Random

R = TypeVar("R")
V = TypeVar("V")
A = TypeVar("A")


class Refusal(Exception):
    """Raise it from start for rules that cannot be played, and from check or from_view for a bad position."""


@dataclass
class Result:
    """The standings, each list by seat."""

    scores: Sequence[float]
    rank_by: Sequence[Any] | None = None
    """Numbers or tuples, of which the greatest ranks first and equal ones share a rank. By default, the scores."""
    achievements: Sequence[Sequence[str]] | None = None
    """Ids from game.toml."""

    def ranks(self) -> list[int]:
        keys = self.scores if self.rank_by is None else self.rank_by
        return [1 + sum(other > key for other in keys) for key in keys]


class State(ABC, Generic[R, V, A]):
    """A match in progress. The annotated attributes of your subclass are its position, and it can have no others."""

    def __init__(self, rules: R, seats: int, seed: int = 0) -> None:
        self.rules = rules
        self.seats = seats
        self.rng = Random(seed)
        self._rejections: list[dict[str, Any]] = []
        self._events: list[dict[str, Any]] = []
        fields = record_of(type(self)).fields
        vars(self).update({field.name: field.default() for field in fields if field.default})
        self.start()

    def __setattr__(self, name: str, value: Any) -> None:
        known = name in vars(self) or name in ("rules", "seats", "rng", "_rejections", "_events")
        if not known and all(field.name != name for field in record_of(type(self)).fields):
            raise AttributeError(f"{name} is not in the position; declare it, with its type, at the top of the class")
        super().__setattr__(name, value)

    @abstractmethod
    def start(self) -> None:
        """Sets up the opening position."""

    @abstractmethod
    def to_act(self) -> list[int]:
        """Lists the seats that decide now, in rising order: none once the match is over."""

    @abstractmethod
    def view(self, seat: int) -> V:
        """Gives what a seat may know. It may share lists and objects with the position."""

    @abstractmethod
    def step(self, actions: list[A]) -> None:
        """Plays one action for each seat. A seat that passes, or was not to act, has an action of defaults."""

    @abstractmethod
    def result(self) -> Result:
        """Gives the standings if the match ended now."""

    def explain(self) -> str:
        """Says, once the match is over, what put the winner first. It names no player."""
        return ""

    def check(self) -> None:
        """Raises a Refusal if a position that has just been loaded cannot be played."""

    def from_view(self, view: V) -> None:
        """Sets the position that a view implies, in a game that hides nothing."""
        raise NotImplementedError('game.toml has the feature "fromView", but Game has no method from_view')

    def reject(self, seat: int, reason: str, *, field: str | None = None, index: int | None = None) -> None:
        """Tells a bot why its action was ignored, or one field of it, or one item of a list."""
        self._rejections.append(_given(seat=seat, reason=reason, field=field, index=index))

    def emit(self, kind: str, seat: int | None = None, *, data: object = None, headline: str | None = None) -> None:
        """Records an event for the renderer. A headline follows the player's name, and marks the timeline."""
        self._events.append(_given(type=kind, seat=seat, data=plain(data), headline=headline))


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}
