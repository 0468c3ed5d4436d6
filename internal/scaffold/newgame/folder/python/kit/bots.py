"""What house bots and an encoder are made from. Each serves one seat of one match, and may remember what it sees."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from .rng import Random
from .state import A, R, V


class Seat(Generic[R]):
    def __init__(self, rules: R, seat: int, seats: int, seed: int = 0) -> None:
        self.rules = rules
        self.seat = seat
        self.seats = seats
        self.rng = Random(seed)
        self.start()

    def start(self) -> None:
        """Prepares for the match."""


class Bot(Seat[R], ABC, Generic[R, V, A]):
    @abstractmethod
    def act(self, view: V) -> A:
        """Decides one step. The view is a copy, which the bot may change."""


@dataclass
class Part:
    """A named stretch of an observation. The last dimension varies fastest."""

    name: str
    shape: list[int]


@dataclass
class Heads:
    """A named run of like heads, each of which makes one choice. Choice 0 is always allowed, and passes."""

    name: str
    count: int
    choices: int
    of: str = ""
    """May name a part of the observation that has a row for each of these heads."""


class Encoder(Seat[R], ABC, Generic[R, V, A]):
    @abstractmethod
    def parts(self) -> list[Part]:
        """Describes the observation. It depends only on the rules and the number of seats."""

    @abstractmethod
    def heads(self) -> list[Heads]:
        """Describes the choices, likewise."""

    @abstractmethod
    def observe(self, view: V) -> Sequence[float]:
        """Gives the parts one after another, as numbers from -1 to 1."""

    @abstractmethod
    def mask(self, view: V) -> Sequence[bool]:
        """Says of each choice of each head, one after another, whether it is allowed."""

    @abstractmethod
    def act(self, view: V, choices: list[int]) -> A:
        """Makes an action of one choice for each head."""

    @abstractmethod
    def imitate(self, view: V, action: A) -> Sequence[int]:
        """Gives the choices that come nearest to an action."""
