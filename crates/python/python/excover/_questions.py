"""The questions, written once for problems and puzzles."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, cast, overload

from ._events import ask, events
from ._native import Native, Stream
from ._search import Aim, Keywords, Provable, Search, whole, within
from ._values import Closest, Cost, Estimate, Figure, Interrupted, Kept, Stopped, Why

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

    A search for the best takes two more:

    start:    a solution to begin from, or a part of one
    gap:      a percentage; the search ends once its bound is that near the best cost

    `cheapest`, `maximise`, `fewest`, `first` and `is_unique` also take:

    proof:    a file for a proof of the answer, which VeriPB checks against `export("opb")`
    """

    _native: Native
    _priced: Native
    _has_float_costs = False

    @abstractmethod
    def _solution(self, options: list[int], native: Native) -> S: ...

    @abstractmethod
    def _options(self) -> Sequence[Hashable]: ...

    @abstractmethod
    def _start(self, start: Any) -> str | list[int]: ...

    def _items(self) -> Sequence[Hashable]:
        return self._native.item_names()

    def _priced_items(self) -> Sequence[Hashable]:
        return self._items() if self._priced is self._native else self._priced.item_names()

    def _stated(self, search: Provable) -> Native:
        """A proof is about the matrix that is exported."""
        return self._native if search.get("proof") is None else self._priced

    def first(self, **search: Unpack[Provable]) -> S | None:
        """One solution, or `None` if there is none."""
        found = self._answer("first", search, self._stated(search))
        return None if found is None else self._solution(found, self._stated(search))

    def count(self, **search: Unpack[Keywords]) -> int:
        """The number of solutions, exactly and of any size."""
        return whole(self._answer("count", search)["count"])

    def is_unique(self, **search: Unpack[Provable]) -> bool:
        """Whether there is exactly one solution."""
        native = self._stated(search)
        if native is not self._native and native.option_names() != self._native.option_names():
            raise ValueError("uniqueness cannot be proved where pieces differ only in cost")
        return len(self._answer("unique", search, native)["uniqueness"]) == 1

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
        at_fault = [items[index] for index in reason["items"]]
        limits = {items[index]: more for index, more in reason.get("limits", ())}
        return Why(reason["text"], at_fault, reason["minimal"], limits)

    @overload
    def cheapest(self, limit: None = None, **search: Unpack[Aim]) -> tuple[Cost, S] | None: ...
    @overload
    def cheapest(self, limit: int, **search: Unpack[Aim]) -> list[tuple[Cost, S]]: ...
    def cheapest(self, limit: int | None = None, **search: Unpack[Aim]) -> object:
        """The least cost and a solution that has it, proved, or `None` if there is no solution.

        With a `limit`, a list of up to so many such pairs, cheapest first. A cost is a `float` if
        any was given as one, and otherwise an exact `int` or `Decimal`.
        """
        return self._ranking(self._priced, "cheapest", limit, search)

    @overload
    def maximise(self, limit: None = None, **search: Unpack[Aim]) -> tuple[Cost, S] | None: ...
    @overload
    def maximise(self, limit: int, **search: Unpack[Aim]) -> list[tuple[Cost, S]]: ...
    def maximise(self, limit: int | None = None, **search: Unpack[Aim]) -> object:
        """As `cheapest`, with the greatest total first."""
        return self._ranking(self._priced, "maximise", limit, search)

    maximize = maximise

    def closest(self, **search: Unpack[Aim]) -> Closest[S]:
        """The options that break no upper bound or colour, and leave the least missing below the
        lower bounds; of those, the cheapest."""
        checked, kept = self._aimed(True, **search), Kept()

        def note(event: Any) -> None:
            found, items = event["solution"], self._priced_items()
            short, cost = found["shortfall"], checked.cost(found["cost"] or "0")
            missing = {items[index]: lack for index, lack in short["missing"]}
            solution = self._solution(found["options"], self._priced)
            kept.closest = Closest(solution, whole(short["short"]), missing, cost)

        _follow(ask(self._priced, checked, "closest"), note, kept)
        return cast("Closest[S]", kept.closest)

    @overload
    def fewest(self, limit: None = None, **search: Unpack[Aim]) -> tuple[int, S] | None: ...
    @overload
    def fewest(self, limit: int, **search: Unpack[Aim]) -> list[tuple[int, S]]: ...
    def fewest(self, limit: int | None = None, **search: Unpack[Aim]) -> object:
        """As `cheapest`, with every option or piece costing 1."""
        return self._ranking(self._stated(search), "fewest", limit, search)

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
        self,
        format: Literal["dlx", "cnf", "lp", "opb", "zdd", "xmpuzzle"] = "dlx",
        **search: Unpack[Keywords],
    ) -> str:
        """The matrix as Knuth's DLX text, DIMACS CNF, CPLEX LP or OPB; all solutions as a ZDD; or a
        tiling as a file of BurrTools."""
        native = self._native if format in ("zdd", "xmpuzzle") else self._priced
        return "".join(events(ask(native, Search(**search), "export", format=format)))

    def _answer(self, kind: str, search: Keywords, native: Native | None = None) -> Any:
        """The first event of an answer, or `None` if it has none. A proof follows the last."""
        found = list(events(ask(native or self._native, Search(**search), kind)))
        return found[0] if found else None

    def _stream(self, start: Callable[[], Stream]) -> Iterator[S]:
        stream = start()
        try:
            while found := stream.more():
                for options in found:
                    yield self._solution(options, self._native)
        finally:
            # A traceback would keep the search alive.
            del stream

    def _aimed(
        self, heeds_costs: bool, /, start: Any = None, gap: float = 0, **search: Unpack[Provable]
    ) -> Search:
        if not gap >= 0:
            raise ValueError(f"gap is {gap}; expected a percentage of 0 or more")
        checked = Search(**search)
        checked.start, checked.gap = None if start is None else self._start(start), gap / 100
        if heeds_costs and self._has_float_costs:
            checked.cost = float
        return checked

    def _ranking(self, native: Native, kind: str, limit: int | None, search: Aim) -> object:
        checked, kept = self._aimed(kind != "fewest", **search), Kept()
        most = 1 if limit is None else within("limit", limit, 0)
        best: list[tuple[Cost, S]] = []
        kept.best = best

        def note(event: Any) -> None:
            if isinstance(event, dict):
                kept.bound = checked.cost(event["bound"])
            else:
                best.append((checked.cost(event[0]), self._solution(event[1], native)))

        _follow(ask(native, checked, kind, limit=most), note, kept)
        return next(iter(best), None) if limit is None else best


def _follow(stream: Stream, note: Callable[[Any], None], kept: Kept) -> None:
    """Has `note` see each event. After a timeout or Ctrl-C, the exception has what is `kept`."""
    try:
        for event in events(stream):
            note(event)
    except Stopped as stopped:
        vars(stopped).update(vars(kept))
        raise
    except KeyboardInterrupt:
        stream.stop()
        with suppress(Stopped):
            for event in events(stream):
                note(event)
        interrupted = Interrupted()
        vars(interrupted).update(vars(kept))
        raise interrupted from None
    finally:
        # A traceback would keep the search alive.
        del stream
