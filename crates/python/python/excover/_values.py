"""The small values that go in and come out."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Generic, TypeVar, Union

Cost = Union[int, float, Decimal]
S = TypeVar("S")


class Kept:
    """What a search for the best had found when it was ended.

    `best` has the `(cost, solution)` pairs, and no solution is better than `bound`. After
    `closest`, the best so far is in `closest`.
    """

    best: Sequence[tuple[Cost, Any]] = ()
    bound: Cost | None = None
    closest: Closest[Any] | None = None


class Stopped(Kept, Exception):
    """A question met its timeout."""

    __module__ = "excover"


class Interrupted(Kept, KeyboardInterrupt):
    """Ctrl-C ended a search for the best."""

    __module__ = "excover"


@dataclass(frozen=True)
class Closest(Generic[S]):
    """Options that go together, and what they leave missing below the lower bounds."""

    solution: S
    short: int
    """All that is missing, added up."""
    missing: dict[Hashable, int]
    cost: Cost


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
    limits: dict[Hashable, int] = field(default_factory=dict)
    """Upper bounds that stand in the way: with each higher by so much, there is a solution."""

    def __str__(self) -> str:
        return self.reason


@dataclass(frozen=True)
class Progress:
    """How far a question has come."""

    fraction: float
    solutions: int
    summary: str
    best_cost: Cost | None = None
    """In a search for the best, the cost of the best solution so far."""
    bound: Cost | None = None
    """In such a search, what no solution is better than."""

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
