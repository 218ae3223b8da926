"""The questions, written once for problems and puzzles."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, overload

from ._events import ask, events
from ._native import Native, Stream
from ._search import Keywords, Search, whole, within
from ._values import Cost, Estimate, Figure, Stopped, Why

if TYPE_CHECKING:
    from typing_extensions import Unpack

S = TypeVar("S")


class Questions(ABC, Generic[S]):
    """Every question releases the GIL, ends on Ctrl-C, and takes these keywords:

    timeout:  seconds, after which it raises `Stopped`
    threads:  all cores by default; the answer is the same on any number
    memory:   a cap in bytes on memo tables and learned clauses
    seed:     another search, or other samples
    progress: a function that is given a `Progress` about ten times a second
    """

    _native: Native
    _priced: Native
    _has_float_costs = False

    @abstractmethod
    def _solution(self, options: list[int], native: Native) -> S: ...

    @abstractmethod
    def _options(self) -> Sequence[Hashable]: ...

    def _items(self) -> Sequence[Hashable]:
        return self._native.item_names()

    def first(self, **search: Unpack[Keywords]) -> S | None:
        """One solution, or `None` if there is none."""
        found = self._answer("first", search)
        return None if found is None else self._solution(found, self._native)

    def count(self, **search: Unpack[Keywords]) -> int:
        """The number of solutions, exactly and of any size."""
        return whole(self._answer("count", search)["count"])

    def is_unique(self, **search: Unpack[Keywords]) -> bool:
        """Whether there is exactly one solution."""
        return len(self._answer("unique", search)["uniqueness"]) == 1

    def solutions(self, **search: Unpack[Keywords]) -> Iterator[S]:
        """All solutions, found as they are asked for. A timeout runs from the first request."""
        checked = Search(**search)
        return self._stream(lambda: ask(self._native, checked, "all"))

    def sample(self, size: int, **search: Unpack[Keywords]) -> list[S]:
        """`size` solutions, each drawn uniformly; none if there is none."""
        checked, size = Search(**search), within("size", size, 0)
        details = {"size": size, "seed": checked.seed}
        return list(self._stream(lambda: ask(self._native, checked, "sample", **details)))

    def why(self, **search: Unpack[Keywords]) -> Why | None:
        """Why there is no solution, or `None` if there is one."""
        found = self._answer("why", search)
        if isinstance(found, list):
            return None
        reason, items = found["reason"], self._items()
        return Why(reason["text"], [items[index] for index in reason["items"]], reason["minimal"])

    @overload
    def cheapest(self, limit: None = None, **search: Unpack[Keywords]) -> tuple[Cost, S] | None: ...
    @overload
    def cheapest(self, limit: int, **search: Unpack[Keywords]) -> list[tuple[Cost, S]]: ...
    def cheapest(self, limit: int | None = None, **search: Unpack[Keywords]) -> object:
        """The least cost and a solution that has it, proved, or `None` if there is no solution.

        With a `limit`, a list of up to so many such pairs, cheapest first. A cost is a `float` if
        any was given as one, and otherwise an exact `int` or `Decimal`.
        """
        return self._ranking(self._priced, "cheapest", limit, Search(**search))

    @overload
    def fewest(self, limit: None = None, **search: Unpack[Keywords]) -> tuple[int, S] | None: ...
    @overload
    def fewest(self, limit: int, **search: Unpack[Keywords]) -> list[tuple[int, S]]: ...
    def fewest(self, limit: int | None = None, **search: Unpack[Keywords]) -> object:
        """As `cheapest`, with every option or piece costing 1."""
        return self._ranking(self._native, "fewest", limit, Search(**search))

    def frequencies(self, **search: Unpack[Keywords]) -> dict[Any, int]:
        """For the label of each option, the number of solutions that hold it."""
        counts = self._answer("frequencies", search)["frequencies"]["counts"]
        return dict(zip(self._options(), map(whole, counts)))

    def estimate(self, **search: Unpack[Keywords]) -> Estimate:
        """What `count` would come to, found in about a second."""
        found = self._answer("estimate", search)["estimate"]
        solutions, nodes, seconds = (
            Figure(**found[key]) for key in ("solutions", "nodes", "seconds")
        )
        return Estimate(
            solutions, nodes, seconds, whole(found["count"]) if "count" in found else None
        )

    def export(
        self, format: Literal["dlx", "cnf", "lp", "zdd"] = "dlx", **search: Unpack[Keywords]
    ) -> str:
        """The matrix as Knuth's DLX text, DIMACS CNF or CPLEX LP; or all solutions as a ZDD."""
        native = self._native if format == "zdd" else self._priced
        return "".join(events(ask(native, Search(**search), "export", format=format)))

    def _answer(self, kind: str, search: Keywords) -> Any:
        """The first event of an answer, or `None` if it has none."""
        return next(events(ask(self._native, Search(**search), kind)), None)

    def _stream(self, start: Callable[[], Stream]) -> Iterator[S]:
        stream = start()
        try:
            while found := stream.more():
                for options in found:
                    yield self._solution(options, self._native)
        finally:
            # A traceback would keep the search alive.
            del stream

    def _ranking(self, native: Native, kind: str, limit: int | None, search: Search) -> object:
        def cost(text: str) -> Cost:
            if kind == "cheapest" and self._has_float_costs:
                return float(text)
            return Decimal(text) if "." in text else int(text)

        most = 1 if limit is None else within("limit", limit, 0)
        best: list[tuple[Cost, S]] = []
        bound = None
        try:
            for event in events(ask(native, search, kind, limit=most)):
                if isinstance(event, dict):
                    bound = event["bound"]
                else:
                    best.append((cost(event[0]), self._solution(event[1], native)))
        except Stopped as stopped:
            stopped.best, stopped.bound = best, None if bound is None else cost(bound)
            raise
        return next(iter(best), None) if limit is None else best
