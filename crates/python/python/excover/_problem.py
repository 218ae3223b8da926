"""Problems whose items and options have any labels."""

from __future__ import annotations

import copy
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, Union

from . import _arrays, _native
from ._questions import Questions
from ._search import within
from ._values import Coloured, Cost

Options = Union[Mapping[Any, Iterable[Hashable]], Iterable[Iterable[Hashable]]]
Costs = Union[Mapping[Any, Union[Cost, str]], Iterable[Union[Cost, str]]]
Bounds = tuple[int, int]

COST_DECIMALS = 18
MOST_USES = 2**32 - 1


class Problem(Questions[list[Any]]):
    """Options, each a collection of items. A solution is a list of the labels of some options.

    options:   a mapping from labels to options; or a list of options, labelled by position
    primary:   the items that a solution holds exactly once
    secondary: those that it holds at most once, or any number of times in one colour
    bounds:    `{item: (least, most)}` or `{item: times}`, for primary items
    costs:     `{label: cost}`, or one cost for each option; those not named cost 0

    Items and labels are any hashable values. Where `primary` is not given, it is all items that are
    neither secondary nor coloured. Where only `primary` is given, the others are secondary.
    """

    _labels: Sequence[Hashable]
    _item_labels: Sequence[Hashable]
    _restriction: tuple[list[int], list[int]] = ([], [])

    def __init__(
        self,
        options: Options,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] | None = None,
        bounds: Mapping[Any, int | Bounds] | None = None,
        costs: Costs | None = None,
    ) -> None:
        try:
            listed = list(options.values() if isinstance(options, Mapping) else options)
            self._labels = list(options) if isinstance(options, Mapping) else range(len(listed))
            declared = _declared(primary, secondary, bounds)
            items = {item: number for number, item in enumerate(declared)}

            def kinds(has_colour: list[bool]) -> list[Bounds | None]:
                found = []
                for item, is_coloured in zip(items, has_colour):
                    if item not in declared and primary is not None and secondary is not None:
                        raise ValueError(f"the item {item!r} is neither primary nor secondary")
                    usual = (1, 1) if primary is None and not is_coloured else None
                    found.append(declared.get(item, usual))
                    if is_coloured and found[-1]:
                        raise ValueError(f"the item {item!r} is primary, so it takes no colour")
                return found

            priced = self._costs(costs)
            native = _native.from_options(listed, self._labels, items, Coloured, kinds, priced)
        except TypeError as error:
            raise ValueError(
                f"{error}; expected options that are lists of hashable items"
            ) from error
        self._native = self._priced = native
        self._item_labels = list(items)

    @classmethod
    def from_matrix(cls, matrix: Any, secondary: int = 0, costs: Costs | None = None) -> Problem:
        """Rows of 0 and 1 as options, and columns as items, of which the last may be secondary.

        It takes a NumPy array, a SciPy sparse matrix or a list of rows, labelled by position from
        0, and a pandas table with its own labels.
        """
        problem = cls.__new__(cls)
        try:
            problem._labels, problem._item_labels, build = _arrays.read(matrix)
        except TypeError as error:
            raise ValueError(f"{error}; expected rows of 0 and 1") from error
        names = list(map(str, problem._item_labels))
        secondary = within("secondary", secondary, 0, len(names))
        problem._native = problem._priced = build(names, secondary, problem._costs(costs))
        return problem

    @classmethod
    def from_dlx(cls, text: str) -> Problem:
        """A problem in Knuth's DLX text. Its options are labelled by position, from 0."""
        problem = cls.__new__(cls)
        problem._native = problem._priced = _native.from_dlx(text)
        problem._labels = range(problem._native.size()[0])
        problem._item_labels = problem._native.item_names()
        return problem

    def restricted(
        self, force: Iterable[Hashable] = (), forbid: Iterable[Hashable] = ()
    ) -> Problem:
        """The problem whose solutions hold all the options in `force`, and none in `forbid`."""
        problem, (forced, forbidden) = copy.copy(self), self._restriction
        problem._restriction = (forced + self._indices(force), forbidden + self._indices(forbid))
        problem._native = problem._priced = self._native.restricted(*problem._restriction)
        return problem

    def is_solution(self, labels: Iterable[Hashable]) -> bool:
        """Whether these options are a solution."""
        chosen, (forced, forbidden) = self._indices(labels), self._restriction
        is_allowed = set(forced) <= set(chosen) and set(forbidden).isdisjoint(chosen)
        return is_allowed and self._native.is_solution(chosen)

    def __repr__(self) -> str:
        return "<excover.Problem: {} options, {} items>".format(*self._native.size())

    def _solution(self, options: list[int], native: _native.Native) -> list[Any]:
        labels = self._labels
        return options if isinstance(labels, range) else [labels[option] for option in options]

    def _options(self) -> Sequence[Hashable]:
        return self._labels

    def _items(self) -> Sequence[Hashable]:
        return self._item_labels

    def _indices(self, labels: Iterable[Hashable]) -> list[int]:
        indices = {label: index for index, label in enumerate(self._labels)}
        try:
            return [indices[label] for label in labels]
        except KeyError as error:
            raise ValueError(f"there is no option {error}") from None

    def _costs(self, costs: Costs | None) -> list[tuple[int, str]]:
        if costs is None:
            return []
        values = list(costs.values() if isinstance(costs, Mapping) else costs)
        indices = self._indices(costs) if isinstance(costs, Mapping) else range(len(self._labels))
        if len(values) != len(indices):
            raise ValueError(f"there are {len(values)} costs; expected {len(indices)}")
        self._has_float_costs = any(map(_is_float, values))
        return list(zip(indices, map(_cost_text, values)))


def _is_float(cost: object) -> bool:
    return isinstance(cost, Real) and not isinstance(cost, Integral)


def _cost_text(cost: Cost | str) -> str:
    if not _is_float(cost):
        return str(cost)
    # A small float has more decimals than a cost, and none of those means anything.
    shortest = Decimal(repr(float(cost)))
    return str(round(shortest, COST_DECIMALS) if shortest.adjusted() < 0 else shortest)


def _declared(
    primary: Iterable[Hashable] | None,
    secondary: Iterable[Hashable] | None,
    bounds: Mapping[Any, int | Bounds] | None,
) -> dict[Hashable, Bounds | None]:
    declared: dict[Hashable, Bounds | None] = dict.fromkeys(
        () if primary is None else primary, (1, 1)
    )
    for item, uses in (bounds or {}).items():
        least, most = uses if isinstance(uses, Iterable) else (uses, uses)
        least = within(f"the lower bound of {item!r}", least, 0, MOST_USES)
        declared[item] = (least, within(f"the upper bound of {item!r}", most, least, MOST_USES))
    for item in () if secondary is None else secondary:
        if declared.setdefault(item, None):
            raise ValueError(f"the item {item!r} is both primary and secondary")
    return declared


def covers(
    options: Iterable[Iterable[Hashable]],
    primary: Iterable[Hashable] | None = None,
    secondary: Iterable[Hashable] | None = None,
    colored: bool = False,
) -> Iterator[list[int]]:
    """Every solution as the positions of its options, as xcover's function of this name gives them.

    With `colored`, a string `"item:colour"` is a coloured use of a secondary item.
    """
    if colored:
        options = [map(_with_colour, option) for option in options]
    return Problem(options, primary, secondary).solutions()


def _with_colour(use: Hashable) -> Hashable:
    return Coloured(*use.split(":", 1)) if isinstance(use, str) and ":" in use else use
