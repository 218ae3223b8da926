"""The small values that go in and come out."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Union

Cost = Union[int, float, Decimal]


class Stopped(Exception):
    """A question met its timeout.

    After `cheapest` or `fewest`, `best` has the `(cost, solution)` pairs found by then, and no
    solution costs less than `bound`.
    """

    __module__ = "excover"
    best: Sequence[tuple[Cost, Any]] = ()
    bound: Cost | None = None


@dataclass(frozen=True)
class Coloured:
    """A use of a secondary item that any number of options may share, if their colours agree."""

    item: Hashable
    colour: Hashable


@dataclass(frozen=True)
class Why:
    """Why there is no solution: these items cannot all be satisfied, whatever the others do."""

    reason: str
    items: list[Hashable]
    minimal: bool
    """Whether it was shown that none of the items can be dropped."""

    def __str__(self) -> str:
        return self.reason


@dataclass(frozen=True)
class Progress:
    """How far a question has come."""

    fraction: float
    solutions: int
    summary: str

    def __str__(self) -> str:
        return self.summary


@dataclass(frozen=True)
class Figure:
    """An estimated value, with its standard error if that is known."""

    value: float
    error: float | None


@dataclass(frozen=True)
class Estimate:
    """What a count would come to on one thread. `count` is given where it is known exactly."""

    solutions: Figure
    nodes: Figure
    seconds: Figure
    count: int | None
