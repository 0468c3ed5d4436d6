"""Uses every kind of declaration, and what the template does not: eliminations, achievements and from_view."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated, Literal

from kit import Length, Private, Range, Refusal, Result, Secret, State


@dataclass
class Rules:
    lives: Annotated[int, "at the start", Range(0, 9)] = 2
    luck: Annotated[float, Range(0, 1), Secret] = 0.5


@dataclass
class Shot:
    target: Annotated[int, Range(0, 7)]
    power: Annotated[int, Range(0, 3)] = 1


@dataclass
class Action:
    shots: Annotated[list[Shot], Length(0, 2)] = field(default_factory=list)
    stance: Literal["low", "high"] | None = None
    guard: int | None = None
    note: Annotated[str, Length(0, 20), Private] = ""


@dataclass
class Fighter:
    lives: int
    out: int | None = None


@dataclass
class Planner(Fighter):
    plan: str = "hidden"


@dataclass
class View:
    turn: int
    fighters: list[Fighter]
    hits: dict[str, int]
    wind: tuple[float, float]


class Game(State[Rules, View, Action]):
    turn: int = 0
    fighters: list[Planner]
    hits: dict[str, int] = {}

    def start(self) -> None:
        if self.rules.lives == 0:
            raise Refusal("nobody can play with no lives")
        self.fighters = [Planner(self.rules.lives) for _ in range(self.seats)]

    def to_act(self) -> list[int]:
        alive = [seat for seat, fighter in enumerate(self.fighters) if fighter.out is None]
        return alive if len(alive) > 1 and self.turn < 5 else []

    def view(self, seat: int) -> View:
        return View(self.turn, list(self.fighters), self.hits, (0.5, 1))

    def from_view(self, view: View) -> None:
        self.turn, self.hits = view.turn, view.hits
        self.fighters = [Planner(fighter.lives, fighter.out) for fighter in view.fighters]

    def step(self, actions: list[Action]) -> None:
        for seat, action in enumerate(actions):
            for index, shot in enumerate(action.shots):
                if shot.target >= self.seats:
                    self.reject(seat, "nobody is there", field="shots", index=index)
                    continue
                self.fighters[shot.target].lives -= shot.power
                self.hits[str(seat)] = self.hits.get(str(seat), 0) + 1
        for fighter in self.fighters:
            if fighter.lives <= 0 and fighter.out is None:
                fighter.out = self.turn
        self.turn += 1

    def result(self) -> Result:
        scores = [self.hits.get(str(seat), 0) for seat in range(self.seats)]
        lasted = [self.turn if fighter.out is None else fighter.out for fighter in self.fighters]
        return Result(scores, list(zip(lasted, scores)), [["sniper"] if score > 1 else [] for score in scores])
