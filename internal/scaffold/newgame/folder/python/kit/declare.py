"""Turns a class's annotations into a shape."""

from __future__ import annotations

import ast
import copy
import dataclasses
import functools
import inspect
import sys
import types
import typing
from enum import Enum
from typing import Any

from .shapes import Boolean, Bounds, Choice, Field, Items, Mismatch, Nullable, Number, Record, Shape, Table, Text


class Range(Bounds):
    """Bounds on a number, or on each number in a list. Both are inclusive, and either may be None."""


class Length(Bounds):
    """Bounds on the length of a list or a string."""


class Private:
    """Marks a field of an action that only its sender may read in a replay. The game always sees its default."""


class Secret:
    """Marks a rule that bots are not shown. House bots see its default."""


class Mistake(Exception):
    """A fault in a class or a method as a whole, which is therefore on no line of the stack."""

    def __init__(self, where: Any, problem: str) -> None:
        line = inspect.getsourcelines(where)[1]
        super().__init__(f'  File "{inspect.getsourcefile(where)}", line {line}, in {where.__name__}\n{problem}')


class _Unions(ast.NodeTransformer):
    """Rewrites X | Y, which Python 3.9 cannot evaluate, as Union[X, Y]."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, ast.BitOr):
            return node
        return ast.parse(f"_Union[{ast.unparse(node.left)}, {ast.unparse(node.right)}]", mode="eval").body


def _evaluate(hint: Any, owner: type) -> Any:
    if isinstance(hint, typing.ForwardRef):
        hint = hint.__forward_arg__
    if not isinstance(hint, str):
        return hint
    source = ast.unparse(_Unions().visit(ast.parse(hint, mode="eval")))
    return _evaluate(eval(source, vars(sys.modules[owner.__module__]), {"_Union": typing.Union}), owner)


def _bounded(shape: Shape, bounds: Bounds) -> Shape:
    if isinstance(shape, Nullable):
        return Nullable(_bounded(shape.inner, bounds))
    if isinstance(bounds, Length) and isinstance(shape, (Text, Items)):
        return dataclasses.replace(shape, length=bounds)
    if isinstance(bounds, Range) and isinstance(shape, Number):
        return dataclasses.replace(shape, bounds=bounds)
    if isinstance(bounds, Range) and isinstance(shape, (Items, Table)):
        return dataclasses.replace(shape, item=_bounded(shape.item, bounds))
    raise TypeError("Range is for numbers, and Length for lists and strings")


def _shape(hint: Any, owner: type, name: str) -> Shape:
    hint = _evaluate(hint, owner)
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Annotated:
        bounds = [note for note in arguments[1:] if isinstance(note, Bounds)]
        return functools.reduce(_bounded, bounds, _shape(arguments[0], owner, name))
    if origin in (typing.Union, getattr(types, "UnionType", typing.Union)):
        others = [argument for argument in arguments if argument is not type(None)]
        if len(others) == 1:
            return Nullable(_shape(others[0], owner, name))
    elif origin is typing.Literal and all(isinstance(word, str) for word in arguments):
        return Choice(owner.__name__ + name.title().replace("_", ""), {word: word for word in arguments})
    elif origin is list and arguments:
        return Items(_shape(arguments[0], owner, name))
    elif origin is tuple and arguments[1:] == (...,):
        return Items(_shape(arguments[0], owner, name), tuple)
    elif origin is tuple and len(set(arguments)) == 1:
        return Items(_shape(arguments[0], owner, name), tuple, Length(len(arguments), len(arguments)))
    elif origin is dict and arguments and arguments[0] in (str, int):
        return Table(arguments[0], _shape(arguments[1], owner, name))
    elif hint in (bool, int, float, str):
        return Boolean() if hint is bool else Text() if hint is str else Number(whole=hint is int)
    elif origin is None and isinstance(hint, type) and issubclass(hint, Enum):
        if not all(isinstance(member.value, str) for member in hint):
            raise TypeError(f"the values of {hint.__name__} must be strings")
        return Choice(hint.__name__, {member.value: member for member in hint})
    elif isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return record_of(hint)
    raise TypeError(
        f"{inspect.formatannotation(hint)} has no JSON form; use bool, int, float, str, an Enum or a Literal of "
        "strings, a class with @dataclass, list[X], tuple[X, X], dict[str, X], dict[int, X] or X | None"
    )


def _default(cls: type, name: str) -> typing.Callable[[], Any] | None:
    declared = getattr(cls, "__dataclass_fields__", {}).get(name)
    if declared and declared.default_factory is not dataclasses.MISSING:
        return typing.cast("typing.Callable[[], Any]", declared.default_factory)
    value = declared.default if declared else getattr(cls, name, dataclasses.MISSING)
    return None if value is dataclasses.MISSING else lambda: copy.deepcopy(value)


def _field(cls: type, owner: type, name: str, hint: Any) -> Field:
    field = Field(name, _shape(hint, owner, name), _default(cls, name))
    for note in typing.get_args(hint)[1:] if typing.get_origin(hint) is typing.Annotated else ():
        if isinstance(note, str):
            field.description = note
        elif note is Private or note is Secret:
            if not field.default:
                raise TypeError(f"a {note.__name__} field needs a default")
            field.mark = note.__name__
        elif not isinstance(note, Bounds):
            raise TypeError(f"{note!r} is not a description, a Range, a Length, Private or Secret")
    if field.default:
        field.shape.read(field.shape.write(field.default()))
    return field


def annotations_of(cls: type) -> dict[str, Any]:
    """Gives those of the class itself, without its bases'."""
    if sys.version_info >= (3, 10):
        return inspect.get_annotations(cls)
    return dict(vars(cls).get("__annotations__", {}))


_records: dict[type, Record] = {}


def record_of(cls: type) -> Record:
    if cls not in _records:
        # It is listed before it has its fields, so that a class can hold others of its own kind.
        _records[cls] = record = Record(cls)
        hints: dict[str, tuple[type, Any]] = {}
        for owner in reversed(cls.__mro__):
            hints.update({name: (owner, hint) for name, hint in annotations_of(owner).items()})
        for name, (owner, hint) in hints.items():
            try:
                hint = _evaluate(hint, owner)
                if typing.get_origin(hint) is not typing.ClassVar:
                    record.fields.append(_field(cls, owner, name, hint))
            except Mismatch as mismatch:
                raise Mistake(owner, f"the default of {mismatch.under(f'{owner.__name__}.{name}')}") from None
            except (TypeError, NameError) as error:
                raise Mistake(owner, f"{owner.__name__}.{name}: {error}") from None
    return _records[cls]


def plain(value: Any) -> Any:
    """Writes a value that has no declaration, such as an event's data, by the types that it has."""
    if dataclasses.is_dataclass(value):
        return record_of(type(value)).write(value)
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {str(plain(key)): plain(item) for key, item in value.items()}
    if isinstance(value, (set, frozenset)):
        raise TypeError("a set has no JSON form, and its order differs from one run to the next; sort it first")
    return value if value is None or isinstance(value, (bool, str)) else Number(whole=False).write(value)
