"""Writes the schemas' files from the author's classes, and notices when they have fallen behind."""

from __future__ import annotations

import dataclasses
import json
import typing
from pathlib import Path
from typing import Any, Literal

from .declare import Mistake, annotations_of, record_of
from .shapes import Document, Record, Schema
from .state import State

FOLDER = Path(__file__).parent.parent


class Stale(Exception):
    pass


class Types:
    """The shapes of a game's rules, view, action and position."""

    def __init__(self, game: type[State[Any, Any, Any]]) -> None:
        bases = [base for cls in game.__mro__ for base in vars(cls).get("__orig_bases__", ())]
        classes = next((typing.get_args(base) for base in bases if typing.get_origin(base) is State), ())
        if not classes or not all(map(dataclasses.is_dataclass, classes)):
            raise Mistake(game, "Game must derive from State[Rules, View, Action], and those need @dataclass")
        self.rules, self.view, self.action = map(record_of, classes)
        for record in self.rules, self.action:
            for field in record.fields:
                if not field.default:
                    raise Mistake(record.cls, f"{record.cls.__name__}.{field.name} needs a default")
        for name in annotations_of(game):
            if hasattr(State, name) or name in ("rules", "seats", "rng"):
                raise Mistake(game, f"the name {name} is taken by State; give that part of the position another")
        self.position = record_of(game)
        for field in self.position.fields:
            if field.mark:
                raise Mistake(game, f"{field.mark} would not hide {field.name}: a replay shows the whole position")

    def schemas(self) -> dict[str, Schema]:
        return {
            "rules.schema.json": _document(self.rules, "rules"),
            "view.schema.json": _document(self.view, "view"),
            "action.schema.json": _document(self.action, "action"),
        }

    def save(self) -> None:
        for name, schema in self.schemas().items():
            (FOLDER / name).write_bytes(json.dumps(schema, indent=2, ensure_ascii=False).encode() + b"\n")

    def check_saved(self) -> None:
        for name, schema in self.schemas().items():
            # Compared as text, since the order of the fields counts.
            if json.dumps(json.loads((FOLDER / name).read_bytes())) != json.dumps(schema):
                raise Stale(f"{name} no longer matches your classes. In the game's folder, run: python3 -m kit schemas")


def _document(root: Record, role: Literal["rules", "view", "action"]) -> Schema:
    document = Document(role)
    try:
        definition = root.definition(document)
    except TypeError as error:
        raise Mistake(root.cls, str(error)) from None
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": "The kit writes this file from the game's types, so change those instead.",
        **definition,
    }
    return {**schema, "$defs": document.definitions} if document.definitions else schema
