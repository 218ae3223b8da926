"""Reads what users hand in by its labels where it has any, and refuses what would be dropped."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from numbers import Real
from typing import Any


def is_series(value: object) -> bool:
    return hasattr(value, "index") and hasattr(value, "to_dict") and not is_table(value)


def is_table(value: object) -> bool:
    """Whether it is a data frame, which iterates over its columns."""
    return hasattr(value, "columns") and hasattr(value, "shape")


def distinct(labels: Iterable[Hashable], what: str) -> list[Hashable]:
    listed = list(labels)
    if len(set(listed)) < len(listed):
        label = next(label for label, times in Counter(listed).items() if times > 1)
        raise ValueError(f"the label {label!r} is repeated in {what}; expected each label once")
    return listed


def as_mapping(value: Any, what: str) -> Mapping[Any, Any] | None:
    """A mapping or a pandas `Series` by its labels, and `None` for what has none."""
    if is_table(value):
        raise ValueError(
            f"{what} is a DataFrame; expected one of its columns, "
            "or Problem.from_matrix for a table of 0 and 1"
        )
    if is_series(value):
        return dict(zip(distinct(value.index, f"the index of {what}"), value))
    return value if isinstance(value, Mapping) else None


def require_unmasked(array: Any, what: str) -> None:
    mask = getattr(array, "mask", None)
    if hasattr(array, "filled") and mask is not None and mask.any():
        raise ValueError(f"{what} has masked cells; expected their values, as .filled(0) gives")


def in_order(values: Any, what: str) -> list[Any]:
    """Values that are told apart by position."""
    if isinstance(values, (Set, str, bytes)):
        raise ValueError(f"{what} is a {type(values).__name__}; expected a list or a mapping")
    require_unmasked(values, what)
    return listed_from(values, what)


def listed_from(values: Any, what: str) -> list[Any]:
    try:
        each = iter(values)
    except TypeError:
        raise ValueError(f"{what} is {values!r}; expected a list") from None
    return list(each)


def require_plain(options: Sequence[Any], labels: Sequence[Hashable]) -> None:
    """Refuses an option that could be read in two ways."""
    for kind in set(map(type, options)) - {list, tuple, set, frozenset, range}:
        for label, option in zip(labels, options):
            if type(option) is not kind:
                continue
            if is_series(option) or is_table(option):
                raise ValueError(
                    f"the option {label!r} is a {type(option).__name__}, whose values could be its "
                    "items or their weights; expected .to_list() or .to_dict() of a Series"
                )
            if isinstance(option, str) and _is_word(option):
                raise ValueError(
                    f"the option {label!r} is the text {option!r}, whose items would be its "
                    f"letters; expected a list, such as {option.split()!r}"
                )
            require_unmasked(option, f"the option {label!r}")


def _is_word(text: str) -> bool:
    """Letters such as `ADG` are items, as in Knuth's example. `Mon` and `a, b` are not."""
    return len(text) > 2 and ((text.isalpha() and text.istitle()) or not text.isalnum())


def is_missing(item: object) -> bool:
    """Whether it is what fills the short rows of a table."""
    is_nan = isinstance(item, Real) and item != item
    return item is None or is_nan or type(item).__name__ in ("NAType", "NaTType")


def require_spelt_alike(unheld: Iterable[Hashable], undeclared: Iterable[Hashable]) -> None:
    """Refuses a secondary item that no option holds, where one holds a near miss of it."""
    by_text = {str(item).strip().casefold(): item for item in unheld}
    for item in undeclared if by_text else ():
        if (text := str(item).strip().casefold()) in by_text:
            raise ValueError(
                f"secondary has the item {by_text[text]!r}, which no option holds; "
                f"expected it spelt as {item!r}, or that named in primary"
            )


def is_truth_value(value: object) -> bool:
    return isinstance(value, bool) or getattr(value, "dtype", None) == "bool"
