"""The keywords that every question takes, checked for the native module."""

from __future__ import annotations

import operator
from collections.abc import Callable
from decimal import Decimal
from os import PathLike
from typing import Any, TypedDict

from ._values import Cost, Progress

MOST_THREADS = 4096


class Keywords(TypedDict, total=False):
    timeout: float | None
    threads: int | None
    memory: int | None
    seed: int
    progress: Callable[[Progress], object] | None


class Provable(Keywords, total=False):
    proof: str | PathLike[str] | None


class Aim(Provable, total=False):
    start: Any
    gap: float


def within(name: str, value: int, least: int, most: int = 2**63 - 1) -> int:
    if not hasattr(value, "__index__"):
        raise ValueError(f"{name} is {value!r}; expected a whole number")
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} is {number}; expected {least} to {most}")
    return number


def whole(digits: str) -> int:
    # `int` refuses a text of more than 4300 digits.
    return int(Decimal(digits))


def exact(text: str) -> Cost:
    return Decimal(text) if "." in text else int(text)


class Search:
    def __init__(
        self,
        timeout: float | None = None,
        threads: int | None = None,
        memory: int | None = None,
        seed: int = 0,
        progress: Callable[[Progress], object] | None = None,
        proof: str | PathLike[str] | None = None,
    ) -> None:
        if timeout is not None and not timeout >= 0:
            raise ValueError(f"timeout is {timeout}; expected 0 seconds or more")
        self.timeout = timeout
        self.threads = None if threads is None else within("threads", threads, 1, MOST_THREADS)
        self.memory = None if memory is None else within("memory", memory, 0)
        self.seed = within("seed", seed, 0, 2**64 - 1)
        self.start: str | list[int] | None = None
        self.gap = 0.0
        self.proof = proof
        self.cost: Callable[[str], Cost] = exact
        self._listener = progress

    @property
    def progress(self) -> Callable[[float, str, str, str | None, str | None], object] | None:
        if (listener := self._listener) is None:
            return None

        def report(share: float, found: str, text: str, *costs: str | None) -> object:
            best, bound = (None if cost is None else self.cost(cost) for cost in costs)
            return listener(Progress(share, whole(found), text, best, bound))

        return report
