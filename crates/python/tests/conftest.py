from pathlib import Path

import excover
import pytest


@pytest.fixture
def root():
    return Path(__file__).parents[3]


@pytest.fixture
def endless():
    """28 queens: solutions are easy to find, and far too many to count."""
    lines = range(28)
    options = [[("r", r), ("c", c), ("a", r + c), ("b", r - c)] for r in lines for c in lines]
    return excover.Problem(options, primary=[(kind, line) for kind in "rc" for line in lines])
