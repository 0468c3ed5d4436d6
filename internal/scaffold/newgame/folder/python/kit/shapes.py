"""The kinds of value. Each gives its JSON Schema, reads itself from JSON and writes itself as JSON."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Literal

Schema = dict[str, Any]


class Mismatch(Exception):
    """A value does not fit its declaration."""

    def __init__(self, problem: str) -> None:
        self.path, self.problem = "", problem

    def under(self, step: str) -> Mismatch:
        self.path = step + self.path
        return self

    def __str__(self) -> str:
        return f"{self.path.lstrip('.') or 'it'} {self.problem}"


def expected(what: str, value: object) -> Mismatch:
    shown = json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
    return Mismatch(f"must be {what}, not {shown:.60}")


@dataclass
class Document:
    """A schema that is being written."""

    role: Literal["rules", "view", "action"]
    named: dict[str, Shape] = field(default_factory=dict)
    definitions: Schema = field(default_factory=dict)

    def refer(self, name: str, shape: Shape, define: Callable[[], Schema]) -> Schema:
        if name not in self.named:
            self.named[name] = shape
            self.definitions[name] = define()
        elif self.named[name] != shape:
            raise TypeError(f"two different types are called {name}; rename one")
        return {"$ref": f"#/$defs/{name}"}


class Shape:
    def schema(self, document: Document) -> Schema:
        raise NotImplementedError

    def read(self, value: Any) -> Any:
        """Checks the types and the bounds of parsed JSON, and gives the author's value."""
        raise NotImplementedError

    def write(self, value: Any) -> Any:
        """Checks the types of the author's value, and gives a copy of the parts that are declared."""
        raise NotImplementedError


@dataclass(frozen=True)
class Bounds:
    low: float | None = None
    high: float | None = None

    def schema(self, low_key: str, high_key: str) -> Schema:
        return {key: bound for key, bound in [(low_key, self.low), (high_key, self.high)] if bound is not None}

    def check(self, amount: float, wording: str) -> None:
        if self.low is not None and amount < self.low:
            raise Mismatch(f"must {wording} at least {self.low}, not {amount}")
        if self.high is not None and amount > self.high:
            raise Mismatch(f"must {wording} at most {self.high}, not {amount}")


class Boolean(Shape):
    def schema(self, document: Document) -> Schema:
        return {"type": "boolean"}

    def write(self, value: Any) -> Any:
        if not isinstance(value, bool):
            raise expected("true or false", value)
        return value

    read = write


@dataclass
class Number(Shape):
    whole: bool
    bounds: Bounds = Bounds()

    def schema(self, document: Document) -> Schema:
        return {"type": "integer" if self.whole else "number", **self.bounds.schema("minimum", "maximum")}

    def read(self, value: Any) -> Any:
        if self.whole and isinstance(value, float) and value.is_integer():
            value = int(value)
        self.bounds.check(self.write(value), "be")
        return value if self.whole else float(value)

    def write(self, value: Any) -> Any:
        if isinstance(value, int) and not isinstance(value, bool):
            return value
        if not self.whole and isinstance(value, float) and math.isfinite(value):
            return value
        raise expected("a whole number" if self.whole else "a number", value)


@dataclass
class Text(Shape):
    length: Bounds = Bounds()

    def schema(self, document: Document) -> Schema:
        return {"type": "string", **self.length.schema("minLength", "maxLength")}

    def read(self, value: Any) -> Any:
        self.length.check(len(self.write(value)), "have a length of")
        return value

    def write(self, value: Any) -> Any:
        if not isinstance(value, str):
            raise expected("a string", value)
        return value


@dataclass
class Choice(Shape):
    name: str
    # The author's value for each word: a member of an Enum, or the word itself.
    members: dict[str, Any]

    def schema(self, document: Document) -> Schema:
        return document.refer(self.name, self, lambda: {"type": "string", "enum": list(self.members)})

    def read(self, value: Any) -> Any:
        if not isinstance(value, str) or value not in self.members:
            raise expected("one of " + ", ".join(map(json.dumps, self.members)), value)
        return self.members[value]

    def write(self, value: Any) -> Any:
        if value not in self.members.values():
            raise expected("one of " + ", ".join(map(str, self.members.values())), value)
        return value.value if isinstance(value, Enum) else value


@dataclass
class Nullable(Shape):
    inner: Shape

    def schema(self, document: Document) -> Schema:
        return {"anyOf": [self.inner.schema(document), {"type": "null"}]}

    def read(self, value: Any) -> Any:
        return None if value is None else self.inner.read(value)

    def write(self, value: Any) -> Any:
        return None if value is None else self.inner.write(value)


def each(convert: Callable[[Any], Any], items: Iterable[tuple[Any, Any]]) -> list[Any]:
    converted = []
    for key, item in items:
        try:
            converted.append(convert(item))
        except Mismatch as mismatch:
            raise mismatch.under(f"[{key!r}]") from None
    return converted


@dataclass
class Items(Shape):
    item: Shape
    container: type[list[Any]] | type[tuple[Any, ...]] = list
    length: Bounds = Bounds()

    def schema(self, document: Document) -> Schema:
        return {"type": "array", "items": self.item.schema(document), **self.length.schema("minItems", "maxItems")}

    def read(self, value: Any) -> Any:
        if not isinstance(value, list):
            raise expected("a list", value)
        self.length.check(len(value), "have a length of")
        return self.container(each(self.item.read, enumerate(value)))

    def write(self, value: Any) -> Any:
        if not isinstance(value, (list, tuple)):
            raise expected("a list", value)
        # A grid is most of a view, so its rows are checked whole.
        if isinstance(self.item, Number) and set(map(type, value)) == {int}:
            return list(value)
        return each(self.item.write, enumerate(value))


@dataclass
class Table(Shape):
    """A dict. Its keys are strings in JSON, even if they are whole numbers to the author."""

    key: type[str] | type[int]
    item: Shape

    def schema(self, document: Document) -> Schema:
        return {"type": "object", "additionalProperties": self.item.schema(document)}

    def read(self, value: Any) -> Any:
        if not isinstance(value, dict):
            raise expected("an object", value)
        try:
            keys = list(map(self.key, value))
        except ValueError:
            raise Mismatch("must have whole numbers for keys") from None
        return dict(zip(keys, each(self.item.read, value.items())))

    def write(self, value: Any) -> Any:
        if not isinstance(value, dict) or not all(isinstance(key, self.key) for key in value):
            raise expected(f"a dict with {self.key.__name__} keys", value)
        return dict(zip(map(str, value), each(self.item.write, value.items())))


@dataclass
class Field:
    name: str
    shape: Shape
    default: Callable[[], Any] | None
    description: str = ""
    # "Private" or "Secret".
    mark: str = ""

    def optional(self, document: Document) -> bool:
        return self.default is not None and document.role != "view"

    def schema(self, document: Document) -> Schema:
        shape, keywords = self.shape, {}
        if self.default and self.optional(document):
            default = shape.write(self.default())
            if default is not None or document.role == "rules":
                keywords["default"] = default
            elif isinstance(shape, Nullable) and isinstance(shape.inner, Choice):
                # A starter's enum has a member for "not given", so it needs no null as well.
                shape = shape.inner
        if self.mark:
            if (self.mark, document.role) not in [("Private", "action"), ("Secret", "rules")]:
                raise TypeError(f"{self.mark} would not hide {self.name}, which is in the {document.role}")
            keywords["x-" + self.mark.lower()] = True
        if self.description:
            keywords["description"] = self.description
        return {**shape.schema(document), **keywords}


@dataclass(eq=False)
class Record(Shape):
    """A dataclass, or the position of a State."""

    cls: type
    fields: list[Field] = field(default_factory=list)

    def schema(self, document: Document) -> Schema:
        return document.refer(self.cls.__name__, self, lambda: self.definition(document))

    def definition(self, document: Document) -> Schema:
        properties = {f.name: f.schema(document) for f in self.fields}
        required = [f.name for f in self.fields if not f.optional(document)]
        return {"type": "object", "properties": properties, **({"required": required} if required else {})}

    def read_fields(self, value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise expected("an object", value)
        values = {}
        for f in self.fields:
            given = value.get(f.name)
            try:
                if given is not None:
                    values[f.name] = f.shape.read(given)
                elif isinstance(f.shape, Nullable) and (f.name in value or not f.default):
                    values[f.name] = None
                elif f.default:
                    values[f.name] = f.default()
                else:
                    raise Mismatch("is missing")
            except Mismatch as mismatch:
                raise mismatch.under("." + f.name) from None
        return values

    def read(self, value: Any) -> Any:
        return self.cls(**self.read_fields(value))

    def write(self, value: Any) -> Any:
        if not isinstance(value, self.cls):
            raise expected(f"a {self.cls.__name__}", value)
        written = {}
        for f in self.fields:
            try:
                written[f.name] = f.shape.write(getattr(value, f.name))
            except Mismatch as mismatch:
                raise mismatch.under("." + f.name) from None
        return written
