"""Answers bout's requests, each with the method of the same name."""

from __future__ import annotations

import copy
import dataclasses
import importlib
from collections.abc import Callable
from typing import Any

from .bots import Bot, Encoder
from .declare import Mistake
from .rng import Random
from .schemas import Types
from .shapes import Items, Mismatch, Number, Shape
from .state import Refusal, Result, State

Message = dict[str, Any]
Game = State[Any, Any, Any]
SEATS, SCORES = Items(Number(whole=True)), Items(Number(whole=False))


def output(shape: Shape, method: Callable[..., Any], *arguments: Any) -> Any:
    """Calls one of the author's methods, and holds what it returns to its declaration."""
    value = method(*arguments)
    try:
        return shape.write(value)
    except Mismatch as mismatch:
        raise Mistake(method, f"in what {method.__name__} returned, {mismatch}") from None


def refuse_unknown_keys(given: Any, kept: Any, path: str = "") -> None:
    """A misspelt key in a position would otherwise leave its field at the default, unnoticed."""
    if isinstance(given, list):
        for i, item in enumerate(given):
            refuse_unknown_keys(item, kept[i], f"{path}[{i}]")
    elif isinstance(given, dict):
        for key, item in given.items():
            place = f"{path}.{key}" if path else key
            if key not in kept:
                raise Refusal(f"{place} is not a known key; choose from {', '.join(kept)}")
            refuse_unknown_keys(item, kept[key], place)


class Referee:
    def __init__(self) -> None:
        self.game: type[Game] = importlib.import_module("game").Game
        self.types = Types(self.game)
        self.passing = self.types.action.write(self.types.action.read({}))
        self.states: dict[int, Game] = {}
        self.bots: dict[int, Bot[Any, Any, Any]] = {}
        self.encoders: dict[int, Encoder[Any, Any, Any]] = {}
        self.observed: dict[int, Any] = {}

    def answer(self, request: Message) -> Message:
        kind = request["type"]
        try:
            return {"type": kind, **(getattr(self, "from_view" if kind == "fromView" else kind)(request) or {})}
        except Refusal as refusal:
            if kind not in ("new", "load", "fromView"):
                raise
            return {"type": kind, "refused": str(refusal) or "the game gave no reason"}

    def hello(self, request: Message) -> None:
        self.types.check_saved()

    def new(self, request: Message) -> Message:
        state = self.game(self.types.rules.read(request["rules"]), request["seats"], request["seed"])
        for field in self.types.position.fields:
            if field.name not in vars(state):
                raise Mistake(state.start, f"start must set self.{field.name}, which has no default")
        return self._keep(request, state)

    def step(self, request: Message) -> Message:
        state = self.states[request["id"]]
        state._rejections, state._events = [], []
        state.step([self.types.action.read(action or {}) for action in request["actions"]])
        reply = {**self._status(state), "rejections": state._rejections}
        return {**reply, **self.position(request), "events": state._events} if request.get("watch") else reply

    def view(self, request: Message) -> Message:
        return {"view": output(self.types.view, self.states[request["id"]].view, request["seat"])}

    def position(self, request: Message) -> Message:
        try:
            return {"position": self.types.position.write(self.states[request["id"]])}
        except Mismatch as mismatch:
            raise Mistake(self.game, str(mismatch.under("self"))) from None

    def load(self, request: Message) -> Message:
        state = copy.copy(self.states[request["id"]])
        try:
            vars(state).update(self.types.position.read_fields(request["position"]))
            refuse_unknown_keys(request["position"], self.types.position.write(state))
        except Mismatch as mismatch:
            raise Refusal(str(mismatch)) from None
        state.check()
        return self._keep(request, state)

    def from_view(self, request: Message) -> Message:
        try:
            view = self.types.view.read(request["view"])
        except Mismatch as mismatch:
            raise Refusal(str(mismatch)) from None
        # What the view does not give is as in a new match, whatever was played before.
        before = self.states[request["id"]]
        state = self.game(before.rules, before.seats, request["seed"])
        state.from_view(view)
        state.check()
        return self._keep(request, state)

    def copy(self, request: Message) -> None:
        self.states[request["id"]] = copy.deepcopy(self.states[request["from"]])

    def reseed(self, request: Message) -> None:
        self.states[request["id"]].rng = Random(request["seed"])

    def drop(self, request: Message) -> None:
        for held in self.states, self.bots, self.encoders, self.observed:
            for key in request["ids"]:
                held.pop(key, None)

    def bot(self, request: Message) -> None:
        bots = importlib.import_module("house").BOTS
        if request["name"] not in bots:
            raise LookupError(f"game.toml lists the house bot {request['name']}, which BOTS in house.py lacks")
        self.bots[request["id"]] = bots[request["name"]](*self._seat(request))

    def act(self, request: Message) -> Message:
        view = self.types.view.read(request["view"])
        return self._action(output(self.types.action, self.bots[request["id"]].act, view))

    def encoder(self, request: Message) -> Message:
        encoder = self.encoders[request["id"]] = importlib.import_module("encoder").Encoder(*self._seat(request))
        parts, heads = map(dataclasses.asdict, encoder.parts()), map(dataclasses.asdict, encoder.heads())
        return {"observation": list(parts), "action": list(heads)}

    def observe(self, request: Message) -> Message:
        encoder = self.encoders[request["id"]]
        view = self.observed[request["id"]] = self.types.view.read(request["view"])
        return {"observation": list(encoder.observe(view)), "mask": list(map(bool, encoder.mask(view)))}

    def choose(self, request: Message) -> Message:
        encoder, view = self.encoders[request["id"]], self.observed[request["id"]]
        return self._action(output(self.types.action, encoder.act, view, request["choices"]))

    def imitate(self, request: Message) -> Message:
        encoder, view = self.encoders[request["id"]], self.observed[request["id"]]
        return {"choices": list(encoder.imitate(view, self.types.action.read(request["action"] or {})))}

    def _action(self, written: Message) -> Message:
        return {"action": None if written == self.passing else written}

    def _seat(self, request: Message) -> tuple[Any, int, int, int]:
        return self.types.rules.read(request["rules"]), request["seat"], len(request["players"]), request["seed"]

    def _keep(self, request: Message, state: Game) -> Message:
        status = self._status(state)
        self.states[request["id"]] = state
        return status

    def _status(self, state: Game) -> Message:
        seats, result = output(SEATS, state.to_act), state.result()
        if not isinstance(result, Result):
            raise Mistake(state.result, f"result must return a Result, not {result!r:.60}")
        try:
            status = {"toAct": seats, "scores": SCORES.write(result.scores), "ranks": result.ranks()}
        except Mismatch as mismatch:
            raise Mistake(state.result, str(mismatch.under("scores"))) from None
        except TypeError as error:
            raise Mistake(state.result, f"rank_by needs a number or a tuple for each seat, but {error}") from None
        status["views"] = [output(self.types.view, state.view, seat) for seat in seats]
        if result.achievements is not None:
            status["achievements"] = result.achievements
        if not seats:
            status["why"] = state.explain()
        return status
