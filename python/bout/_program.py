"""Finds the bout program, and talks to its `env serve`."""

from __future__ import annotations

import contextlib
import json
import mmap
import os
import shutil
import subprocess
import sys
import tempfile
import uuid
import weakref
from typing import IO, Any

StrPath = str | os.PathLike[str]

_USAGE_STATUS = 2


class Error(RuntimeError):
    """A failure of the bout program, or of an opponent. A mistake in an argument is a ValueError instead."""


def find(program: StrPath | None) -> str:
    """Returns the path of the program that is named, or else of $BOUT, or else of bout on PATH."""
    name = os.fspath(program or os.environ.get("BOUT") or "bout")
    path = shutil.which(name)
    if path is None:
        raise Error(f"cannot find the program {name!r}; put bout on PATH, set BOUT to its path, or pass program=")
    return path


def _nameless_file() -> IO[bytes]:
    """Opens a file that is gone once no process holds it, however they end."""
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError):  # Not every build of Python has memfd_create.
            return open(os.memfd_create("bout"), "r+b")
    return tempfile.TemporaryFile()


def _start(program: str, memory: IO[bytes]) -> subprocess.Popen[bytes]:
    # In a group of its own, the child outlives a Ctrl-C that Python catches. It ends with its input.
    options: dict[str, Any]
    if sys.platform == "win32":
        import msvcrt

        shared = msvcrt.get_osfhandle(memory.fileno())
        os.set_handle_inheritable(shared, True)
        inherited = subprocess.STARTUPINFO(lpAttributeList={"handle_list": [shared]})
        options = {"startupinfo": inherited, "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    else:
        shared = memory.fileno()
        options = {"pass_fds": [shared], "start_new_session": True}
    command = [program, "env", "serve", "--memory", str(shared)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)


def _stop(process: subprocess.Popen[bytes], owner: int) -> None:
    # A forked child inherits this finalizer. It also holds the pipe open, which is why there is a "close" to say.
    if os.getpid() != owner:
        return
    try:
        process.communicate(b"close\n", timeout=10)
    except (subprocess.TimeoutExpired, OSError):
        process.kill()
    with contextlib.suppress(OSError):
        process.__exit__(None, None, None)  # Closes the pipes.
    process.wait()


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    return os.fspath(value)


def encode(message: dict[str, Any]) -> bytes:
    """Makes a line of a request, which may hold paths and numpy's numbers."""
    return json.dumps(message, default=_plain, allow_nan=False).encode() + b"\n"


class Server:
    """A child process that answers each line with one, and the memory that it shares."""

    def __init__(self, program: StrPath | None, opening: dict[str, Any]) -> None:
        line, self._program = encode(opening), find(program)
        with _nameless_file() as file:
            self._process = process = _start(self._program, file)
            assert process.stdin and process.stdout
            self._requests, self._answers = process.stdin, process.stdout
            self._waiting = False
            self.close = weakref.finalize(self, _stop, process, os.getpid())
            try:
                self.welcome: dict[str, Any] = self.ask(line)
                self.memory = mmap.mmap(file.fileno(), 0)
            except BaseException:
                self.close()
                raise

    def settle(self) -> None:
        """Waits for a call that was interrupted, so that the memory is free to use."""
        if not self.close.alive:
            raise Error("the environment is closed")
        if self._waiting:
            # An interrupt can come at any point of an exchange, so whether an answer is still due is unknown.
            marker = f"echo {uuid.uuid4()}\n".encode()
            self._send(marker)
            while self._answers.readline() not in (marker, b""):
                pass
            self._waiting = False

    def _send(self, line: bytes) -> None:
        self._waiting = True
        with contextlib.suppress(OSError):  # The read then tells of the child's end.
            self._requests.write(line)
            self._requests.flush()

    def ask(self, line: bytes) -> Any:
        """Sends a line, and returns the answer's JSON, if it has any."""
        self.settle()
        self._send(line)
        answer = self._answers.readline()
        self._waiting = False
        if answer == b"\n":
            return None
        if not answer:
            self.close()
            status = self._process.returncode
            if status == _USAGE_STATUS and not hasattr(self, "welcome"):
                raise Error(
                    f"{self._program} has no learning environment; install it and this package from one release"
                )
            raise Error(f"{self._program} ended with status {status}; its standard error says why")
        message = json.loads(answer)
        if "error" in message:
            raise (ValueError if message["argument"] else Error)(message["error"])
        return message
