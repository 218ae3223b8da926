"""Problems whose items and options have any labels."""

from __future__ import annotations

import copy
import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, Optional, Union

from . import _arrays, _native
from ._labels import (
    as_mapping,
    in_order,
    is_missing,
    is_series,
    is_table,
    is_truth_value,
    listed_from,
    require_plain,
    require_spelt_alike,
)
from ._puzzle import loads
from ._questions import Questions
from ._search import within
from ._values import Coloured, Cost

Options = Union[Mapping[Any, Iterable[Hashable]], Iterable[Iterable[Hashable]]]
Costs = Union[Mapping[Any, Union[Cost, str]], Iterable[Union[Cost, str]]]
Bounds = tuple[int, int]
GivenBounds = Mapping[Any, Union[int, tuple[int, Optional[int]]]]

COST_DECIMALS = 18
# As an upper bound, this stands for none.
MOST_USES = 2**32 - 1


class Problem(Questions[list[Any]]):
    """Options, each a collection of items. A solution is a list of the labels of some options.

    options:   a mapping from labels to options; or a list of options, labelled by position.
               An option that is a mapping `{item: weight}` covers each item so many times
    primary:   the items that a solution holds exactly once
    secondary: those that it holds at most once, or any number of times in one colour
    bounds:    `{item: (least, most)}` or `{item: times}`, for primary items; `most` may be `None`
    costs:     `{label: cost}`, or one cost for each option

    A pandas `Series` counts as a mapping from its index.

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
        bounds: GivenBounds | None = None,
        costs: Costs | None = None,
    ) -> None:
        try:
            labelled = as_mapping(options, "options")
            listed = list(options if labelled is None else labelled.values())
            self._labels = range(len(listed)) if labelled is None else list(labelled)
            require_plain(listed, self._labels)
            if any(issubclass(kind, Mapping) for kind in set(map(type, listed))):
                listed = list(map(_weighted, listed, self._labels))
            named = dict.fromkeys(_items(primary, "primary"), (1, 1))
            bounded = _bounds(bounds)
            declared = _declared({**named, **bounded}, _items(secondary, "secondary"))
            items = {item: number for number, item in enumerate(declared)}

            def kinds(is_held: list[bool], has_colour: list[bool]) -> list[Bounds | None]:
                found = []
                require_spelt_alike(
                    (
                        item
                        for item, is_used in zip(declared, is_held)
                        if not (is_used or declared[item])
                    ),
                    (item for item in items if item not in declared),
                )
                for item, is_used, is_coloured in zip(items, is_held, has_colour):
                    if item in bounded and not is_used and item not in named:
                        raise ValueError(
                            f"bounds has the item {item!r}, which no option holds; "
                            "expected it spelt as in the options, or named in primary too"
                        )
                    if item not in declared and is_missing(item):
                        raise ValueError(
                            f"an option holds the missing value {item!r}; "
                            "expected only its items, as .dropna() gives"
                        )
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
    def from_matrix(
        cls,
        matrix: Any,
        secondary: int = 0,
        costs: Costs | None = None,
        bounds: GivenBounds | int | tuple[int, int | None] | None = None,
    ) -> Problem:
        """Rows of 0 and 1 as options, and columns as items, of which the last may be secondary.

        It takes a NumPy array, a SciPy sparse matrix or a list of rows, labelled by position from
        0, and a pandas table with its own labels. `bounds` are those of some primary columns, by
        their labels, or one number or pair for them all.
        """
        problem = cls.__new__(cls)
        try:
            problem._labels, problem._item_labels, build = _arrays.read(matrix)
        except TypeError as error:
            raise ValueError(f"{error}; expected rows of 0 and 1") from error
        columns = problem._item_labels
        primary = columns[: len(columns) - within("secondary", secondary, 0, len(columns))]
        is_for_all = isinstance(bounds, (Integral, tuple))
        bounded = _bounds(dict.fromkeys(primary, bounds) if is_for_all else bounds)
        if strays := bounded.keys() - primary:
            raise ValueError(f"bounds has {strays.pop()!r}, which is no primary column")
        kinds = {**dict.fromkeys(primary, (1, 1)), **bounded}
        items = [(str(column), kinds.get(column)) for column in columns]
        problem._native = problem._priced = build(items, problem._costs(costs))
        return problem

    @classmethod
    def from_dlx(cls, text: str) -> Problem:
        """A problem in Knuth's DLX text. Its options are labelled by position, from 0."""
        problem = cls.__new__(cls)
        problem._native = problem._priced = loads(text, "solve")._native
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

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_native": self._native.pack(), "_priced": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._native = self._priced = _native.unpack(state["_native"], *self._restriction)

    def __copy__(self) -> Problem:
        problem = type(self).__new__(type(self))
        problem.__dict__.update(self.__dict__)
        return problem

    def __repr__(self) -> str:
        return "<excover.Problem: {} options, {} items>".format(*self._native.size())

    def _solution(self, options: list[int], native: _native.Native) -> list[Any]:
        labels = self._labels
        return options if isinstance(labels, range) else [labels[option] for option in options]

    def _options(self) -> Sequence[Hashable]:
        return self._labels

    def _start(self, start: Any) -> list[int]:
        return self._indices(start)

    def _items(self) -> Sequence[Hashable]:
        return self._item_labels

    def _indices(self, labels: Iterable[Hashable]) -> list[int]:
        labels = listed_from(labels, "the list of labels")
        if any(map(is_truth_value, labels)) and not any(map(is_truth_value, self._labels)):
            raise ValueError("these are truth values; expected the labels of options")
        indices = {label: index for index, label in enumerate(self._labels)}
        try:
            return [indices[label] for label in labels]
        except KeyError as error:
            raise ValueError(f"there is no option {error}") from None

    def _costs(self, costs: Costs | None) -> list[tuple[int, str]]:
        if costs is None:
            return []
        labelled = as_mapping(costs, "costs")
        values = in_order(costs, "costs") if labelled is None else list(labelled.values())
        indices = range(len(self._labels)) if labelled is None else self._indices(labelled)
        if labelled is not None and len(labelled) < len(self._labels):
            label = next(label for label in self._labels if label not in labelled)
            raise ValueError(f"costs leaves out the option {label!r}; expected its cost, even if 0")
        if is_series(costs) and isinstance(self._labels, range) and indices != list(self._labels):
            raise ValueError(
                "the options have no labels, and the index of costs is not in their order; "
                "expected costs.to_list() to go by position, or costs.to_dict() to go by the index"
            )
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


def _items(items: Iterable[Hashable] | None, what: str) -> list[Hashable]:
    if isinstance(items, Mapping) or is_table(items):
        raise ValueError(f"{what} is a mapping, whose values would be dropped; expected a list")
    return [] if items is None else listed_from(items, what)


def _weighted(option: Any, label: Hashable) -> Any:
    """A mapping as a `dict` of whole weights above 0."""
    if not isinstance(option, Mapping):
        return option
    for item, weight in option.items():
        most = 1 if isinstance(item, Coloured) else MOST_USES
        is_number = isinstance(weight, (Real, Decimal))
        if not (is_number and 0 <= weight <= most and weight % 1 == 0):
            raise ValueError(
                f"the option {label!r} gives {item!r} the weight {weight!r}; "
                f"expected a whole number from 0 to {most}"
            )
    return {item: int(weight) for item, weight in option.items() if weight}


def _bounds(bounds: object) -> dict[Hashable, Bounds]:
    labelled = {} if bounds is None else as_mapping(bounds, "bounds")
    if labelled is None:
        raise ValueError(f"bounds is a {type(bounds).__name__}; expected a mapping from items")
    found: dict[Hashable, Bounds] = {}
    for item, uses in labelled.items():
        is_pair = isinstance(uses, Iterable) and not isinstance(uses, (str, range, Set, Mapping))
        ends = list(uses) if is_pair else [uses, uses]
        if is_pair and ends[1:] in ([None], [math.inf]):
            ends[1] = MOST_USES
        if len(ends) != 2 or not all(isinstance(end, Integral) for end in ends):
            raise ValueError(
                f"the bounds of {item!r} are {uses!r}; "
                "expected a whole number, or a pair (least, most) of them"
            )
        least = within(f"the lower bound of {item!r}", ends[0], 0, MOST_USES)
        found[item] = (least, within(f"the upper bound of {item!r}", ends[1], least, MOST_USES))
    return found


def _declared(
    primary: Mapping[Hashable, Bounds], secondary: Iterable[Hashable]
) -> dict[Hashable, Bounds | None]:
    declared: dict[Hashable, Bounds | None] = dict(primary)
    for item in secondary:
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
    if as_mapping(options, "options") is not None:
        raise ValueError("options is a mapping; expected a list, or else Problem for labels")
    if colored:
        options = list(options)
        require_plain(options, range(len(options)))
        options = [
            {_with_colour(use): weight for use, weight in option.items()}
            if isinstance(option, Mapping)
            else map(_with_colour, option)
            for option in options
        ]
    return Problem(options, primary, secondary).solutions()


def _with_colour(use: Hashable) -> Hashable:
    return Coloured(*use.split(":", 1)) if isinstance(use, str) and ":" in use else use
