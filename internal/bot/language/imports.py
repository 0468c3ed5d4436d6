"""Prints which of the files named as arguments another of them imports, directly or not. It runs none."""

import ast
import os
import sys


def imports(file: str) -> "list[str]":
    try:
        with open(file, "rb") as source:
            tree = ast.parse(source.read())
    except (OSError, SyntaxError, ValueError):
        return []
    modules: "list[str]" = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules += [node.module or ""] + [f"{node.module or ''}.{alias.name}" for alias in node.names]
    places = [os.path.join(root, *module.split(".")) for module in modules for root in (os.path.dirname(file), "")]
    return [os.path.normpath(place + end) for place in places for end in (".py", "/__init__.py")]


for start in sys.argv[1:]:
    reached = [os.path.normpath(start)]
    for name in reached:
        reached += [found for found in set(imports(name)) if found not in reached and os.path.isfile(found)]
    for name in reached[1:]:
        print(name.replace(os.sep, "/"))
