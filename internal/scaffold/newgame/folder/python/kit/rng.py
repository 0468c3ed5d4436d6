"""A generator that gives the same numbers in every version of Python, which the module random does not promise."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import TypeVar

_Item = TypeVar("_Item")
_MASK64, _MASK128 = 2**64 - 1, 2**128 - 1


class Random:
    """O'Neill's PCG with 128 bits of state and the DXSM output function. copy.copy gives an independent copy."""

    def __init__(self, seed: int) -> None:
        self._state = seed << 64 & _MASK128

    def _next(self) -> int:
        self._state = (self._state * 0x2360ED051FC65DA44385DF649FCCF645 + 0x5851F42D4C957F2D14057B7EF767814F) & _MASK128
        high = self._state >> 64
        high = (high ^ high >> 32) * 0xDA942042E4DD58B5 & _MASK64
        return (high ^ high >> 48) * (self._state | 1) & _MASK64

    def random(self) -> float:
        """Gives a number from 0 up to, but not including, 1."""
        return (self._next() & 2**53 - 1) / 2**53

    def randrange(self, stop: int) -> int:
        """Gives a whole number from 0 up to, but not including, stop."""
        if not isinstance(stop, int) or not 0 < stop <= _MASK64:
            raise ValueError(f"there is nothing to draw from a range of {stop!r}")
        if stop & stop - 1 == 0:
            return self._next() & stop - 1
        # Lemire's method, which draws again where the product would favour some results.
        while (product := self._next() * stop) & _MASK64 < 2**64 % stop:
            pass
        return product >> 64

    def randint(self, low: int, high: int) -> int:
        """Gives a whole number from low to high, both included."""
        return low + self.randrange(high - low + 1)

    def choice(self, items: Sequence[_Item]) -> _Item:
        return items[self.randrange(len(items))]

    def shuffle(self, items: MutableSequence[_Item]) -> None:
        for i in range(len(items) - 1, 0, -1):
            j = self.randrange(i + 1)
            items[i], items[j] = items[j], items[i]

    def sample(self, items: Sequence[_Item], count: int) -> list[_Item]:
        """Gives count of the items, in a random order, and none twice."""
        if isinstance(items, (set, frozenset)):
            raise TypeError("a set's order differs from one run to the next; sort it first")
        if not 0 <= count <= len(items):
            raise ValueError(f"cannot draw {count} of {len(items)} items")
        shuffled = list(items)
        self.shuffle(shuffled)
        return shuffled[:count]
