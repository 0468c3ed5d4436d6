"""Makes a referee for bout of the classes in game.py, house.py and encoder.py. You should not need to change it."""

from .bots import Bot, Encoder, Heads, Part
from .declare import Length, Private, Range, Secret
from .rng import Random
from .state import Refusal, Result, State

__all__ = [
    "Bot",
    "Encoder",
    "Heads",
    "Length",
    "Part",
    "Private",
    "Random",
    "Range",
    "Refusal",
    "Result",
    "Secret",
    "State",
]
