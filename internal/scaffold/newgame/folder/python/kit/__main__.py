"""`python3 -m kit` is the referee, which bout starts. `python3 -m kit schemas` writes the schemas."""

from __future__ import annotations

import importlib
import json
import os
import sys
import traceback

from .declare import Mistake
from .referee import Referee
from .schemas import FOLDER, Stale


def describe(error: Exception) -> str:
    """Gives a traceback without the kit's own frames, so that it ends at the author's line."""
    if isinstance(error, (Mistake, Stale)):
        chunks = [str(error)]
    else:
        hidden = f'  File "{FOLDER / "kit"}{os.sep}', '  File "<frozen importlib', f'  File "{importlib.__file__}"'
        chunks = traceback.format_exception(type(error), error, error.__traceback__)
        chunks = [chunk for chunk in chunks if not chunk.startswith(hidden)]
    return "".join(chunks).replace(f'File "{FOLDER}{os.sep}', 'File "').rstrip()


def serve() -> None:
    # The protocol gets descriptors of its own before the game is imported, so print and input cannot disturb it.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)
    encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode
    referee = None
    for line in requests:
        try:
            referee = referee or Referee()
            reply = encode(referee.answer(json.loads(line)))
        except Exception as error:
            reply = encode({"error": describe(error)})
        sys.stderr.flush()
        replies.write(reply.encode() + b"\n")
        replies.flush()


if sys.argv[1:] == ["schemas"]:
    try:
        Referee().types.save()
    except Exception as error:
        sys.exit(describe(error))
elif sys.argv[1:] or sys.stdin.isatty():
    sys.exit("This referee is started for you when you play the game. To write its schemas, add: schemas")
else:
    serve()
