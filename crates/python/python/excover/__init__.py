"""A fast exact-cover solver: choose options that hold each item exactly once.

>>> problem = Problem({"low": [1, 2], "high": [2, 3], "top": [3]})
>>> problem.first(), problem.count()
(['low', 'top'], 1)
"""

from ._native import __version__
from ._problem import Problem, covers
from ._puzzle import Puzzle, Solution, generate, load, load_all, loads
from ._values import Closest, Coloured, Estimate, Figure, Interrupted, Progress, Stopped, Why

__all__ = [
    "Closest",
    "Coloured",
    "Estimate",
    "Figure",
    "Interrupted",
    "Problem",
    "Progress",
    "Puzzle",
    "Solution",
    "Stopped",
    "Why",
    "__version__",
    "covers",
    "generate",
    "load",
    "load_all",
    "loads",
]
