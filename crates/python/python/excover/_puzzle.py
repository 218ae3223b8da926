"""The puzzles that the command reads, with solutions that print and draw themselves."""

from __future__ import annotations

import json
import os
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict, cast, overload

from . import _native
from ._events import ask, events
from ._questions import Questions
from ._search import Keywords, Search, whole, within

if TYPE_CHECKING:
    from typing_extensions import Unpack

MOST_BYTES = 1 << 30

Each = Literal["exactly", "at-least", "at-most"]
Mirrors = Literal["same", "distinct"]
By = Literal["pieces", "gaps"]
OrLibrary = Literal["spp", "scp", "rail"]


class Flags(TypedDict, total=False):
    puzzle: int | None
    leave: str | None
    up_to_symmetry: bool
    mirrors: Mirrors | None
    apart: bool | None
    all_tiles: bool
    diagonal: bool
    secondary: int
    each: Each
    orlib: OrLibrary | None
    header: bool | None
    row_labels: bool | None


class Choices:
    def __init__(
        self,
        puzzle: int | None = None,
        leave: str | None = None,
        up_to_symmetry: bool = False,
        all_tiles: bool = False,
        diagonal: bool = False,
        secondary: int = 0,
        header: bool | None = None,
        row_labels: bool | None = None,
        each: Each = "exactly",
        orlib: OrLibrary | None = None,
        apart: bool | None = None,
        mirrors: Mirrors | None = None,
    ) -> None:
        self.each, self.orlib, self.apart, self.mirrors = each, orlib, apart, mirrors
        self.puzzle = None if puzzle is None else within("puzzle", puzzle, 1)
        self.secondary = within("secondary", secondary, 0)
        self.leave, self.up_to_symmetry, self.all_tiles = leave, up_to_symmetry, all_tiles
        self.diagonal, self.header, self.row_labels = diagonal, header, row_labels


@dataclass(frozen=True)
class Origin:
    """What a puzzle was read from, so that another process can read it again."""

    name: str = field(compare=False)
    data: bytes
    family: str
    flags: tuple[tuple[str, Any], ...]


class Solution:
    """A solution of a `Puzzle`. It prints as in the command, and draws itself in a notebook."""

    def __init__(self, puzzle: Puzzle, is_priced: bool, options: list[int]) -> None:
        self._puzzle, self._is_priced = puzzle, is_priced
        self.options = options
        """The options of the puzzle's matrix, by position from 0."""

    @property
    def _native(self) -> _native.Native:
        return self._puzzle._priced if self._is_priced else self._puzzle._native

    @property
    def data(self) -> dict[str, Any]:
        """What the command's JSON has as the solution."""
        return dict(json.loads(self._native.json(self.options)))

    @property
    def level(self) -> str | None:
        """Such as `98.2.4.2`, where solutions must come apart. The moves are in `data`."""
        return cast("str | None", self.data.get("level"))

    def svg(self) -> str | None:
        """The picture, or `None` for a bare matrix."""
        return self._native.svg(self.options)

    _repr_svg_ = svg

    def stl(self, cell: float = 10, clearance: float | None = None) -> bytes:
        """The pieces of a tiling side by side, as binary STL. Lengths are in millimetres.

        `clearance` is the gap between two pieces that touch: by default a 50th of the cell.
        """
        data, warning = self._native.stl(self.options, cell, clearance)
        if warning:
            warnings.warn(warning, stacklevel=2)
        return data

    def __repr__(self) -> str:
        return self._native.text(self.options).rstrip("\n")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solution) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[Origin, bool, frozenset[int]]:
        return self._puzzle._origin, self._is_priced, frozenset(self.options)


class Puzzle(Questions[Solution]):
    """A puzzle of any family, as `load` gives it. In a notebook it draws its board."""

    def __init__(self, origin: Origin, native: _native.Native, priced: _native.Native) -> None:
        self._origin, self._native, self._priced = origin, native, priced
        self.family = origin.family
        self.title = native.title()
        """The labels that it leaves uncovered, such as `Dec 25`."""

    @overload
    def count(self, by: None = None, **search: Unpack[Keywords]) -> int: ...
    @overload
    def count(self, by: By, **search: Unpack[Keywords]) -> dict[tuple[str, ...], int]: ...
    def count(self, by: By | None = None, **search: Unpack[Keywords]) -> object:
        """The number of solutions, exactly and of any size.

        With `by`, that number for each choice of pieces, or of empty cells, that has any; the least
        comes first.
        """
        if by is None:
            return super().count(**search)
        found = next(events(ask(self._native, Search(**search), "count-by", by=by)))["choices"]
        return {tuple(choice["names"]): whole(choice["count"]) for choice in found["choices"]}

    def heat_map(self, **search: Unpack[Keywords]) -> str | None:
        """The frequencies drawn on the board as SVG, or `None` for a bare matrix."""
        checked, question = Search(**search), json.dumps({"kind": "frequencies"})
        return self.svg() and self._native.draw(checked, question)

    def fault(self, solution: str) -> str | None:
        """What is wrong with one solution in text, by the puzzle's rules; `None` if it is right."""
        return self._native.fault(solution)

    def svg(self) -> str | None:
        """A picture of the bare board, or `None` for a bare matrix."""
        return self._native.svg([])

    _repr_svg_ = svg

    def __reduce__(self) -> tuple[Callable[[Origin], Puzzle], tuple[Origin]]:
        return _read_again, (self._origin,)

    def __repr__(self) -> str:
        return f"<excover.Puzzle: {self.family}{f', {self.title}' if self.title else ''}>"

    def _options(self) -> Sequence[Hashable]:
        names = self._native.option_names()
        uses = Counter(names)
        return [
            name if uses[name] == 1 else f"{name} (option {n})" for n, name in enumerate(names, 1)
        ]

    def _start(self, start: Any) -> str:
        if not isinstance(start, (Solution, str)):
            raise ValueError(f"start is {start!r}; expected a solution, or its text")
        return str(start)

    def _solution(self, options: list[int], native: _native.Native) -> Solution:
        return Solution(self, not native.is_same(self._native), options)


def load(path: str | os.PathLike[str], family: str | None = None, **flags: Unpack[Flags]) -> Puzzle:
    """The puzzle in a file. Its family is told from its name and contents, unless it is given.

    The keywords are the command's flags: `puzzle` (from 1) or `leave` to pick one of several,
    `up_to_symmetry`, `mirrors`, `all_tiles`, `diagonal`, `secondary`, `header` and `row_labels`.
    `apart=True` is `--apart`, and `apart=False` is `--assemblies`.
    """
    return _only(_shown(path), _read(path), family, flags)


def loads(text: str, family: str | None = None, **flags: Unpack[Flags]) -> Puzzle:
    """As `load`, from the text of a file."""
    return _only("the text", text.encode(), family, flags)


def load_all(
    path: str | os.PathLike[str], family: str | None = None, **flags: Unpack[Flags]
) -> list[Puzzle]:
    """As `load`, for every puzzle of a file."""
    return _puzzles(_shown(path), _read(path), family, flags, sys.maxsize)


def generate(
    family: str, size: int | None = None, diagonal: bool = False, **search: Unpack[Keywords]
) -> str:
    """The text of a new `domino`, `dominosa`, `triangle` or `sudoku` with exactly one solution."""
    size = None if size is None else within("size", size, 0)
    return "".join(events(_native.generate(Search(**search), family, size, diagonal)))


def _shown(path: str | os.PathLike[str]) -> str:
    return os.fsencode(path).decode(errors="replace")


def _read(path: str | os.PathLike[str]) -> bytes:
    if Path(path).stat().st_size > MOST_BYTES:
        raise ValueError(f"{_shown(path)}: larger than 1 GiB, the limit")
    return Path(path).read_bytes()


def _puzzles(name: str, data: bytes, family: str | None, flags: Flags, most: int) -> list[Puzzle]:
    family, puzzles = _native.load(Search(), name, data, family, Choices(**flags), most)

    def origin(place: int) -> Origin:
        picked = {**flags, "puzzle": place} if len(puzzles) > 1 else flags
        return Origin(name, data, family, tuple(sorted(picked.items())))

    return [Puzzle(origin(place), *natives) for place, natives in enumerate(puzzles, 1)]


def _read_again(origin: Origin) -> Puzzle:
    # Its warnings were given when it was first read.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return _only(origin.name, origin.data, origin.family, cast(Flags, dict(origin.flags)))


def _only(name: str, data: bytes, family: str | None, flags: Flags) -> Puzzle:
    puzzles = _puzzles(name, data, family, flags, 2)
    if len(puzzles) > 1:
        raise ValueError(
            f"{name} holds several puzzles; pick one with puzzle= or leave=, or use load_all"
        )
    if not puzzles:
        raise ValueError(f"{name} holds no puzzle")
    return puzzles[0]
