import itertools
import random
from collections import Counter
from decimal import Decimal

import excover
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from excover import Coloured, Problem

KNUTH = [
    [int(cell) for cell in row]
    for row in ["0010110", "1001001", "0110010", "1001000", "0100001", "0001101"]
]


def brute_force(options, bounds):
    for size in range(len(options) + 1):
        for labels in itertools.combinations(options, size):
            uses = Counter(use for label in labels for use in options[label])
            shared = [use for use in uses if use not in bounds]
            fits = all(least <= uses[item] <= most for item, (least, most) in bounds.items())
            if fits and len(shared) <= 1 and uses["x"] <= 1:
                yield list(labels)


@pytest.mark.parametrize("seed", range(40))
def test_every_question_agrees_with_brute_force(seed):
    draw = random.Random(seed)
    bounds = {1: (1, 1), (2, "b"): (1, 2), None: (0, 2)}
    extras = [[], ["x"], [Coloured("x", 1)], [Coloured("x", "1")]]
    options = {
        ("o", n): draw.sample(list(bounds), draw.randint(1, 2)) + draw.choice(extras)
        for n in range(draw.randint(2, 8))
    }
    costs = {label: Decimal(draw.randint(-20, 50)) / 10 for label in options}
    problem = Problem(options, list(bounds), ["x"], bounds, costs)
    right = sorted(brute_force(options, bounds))

    assert sorted(problem.solutions()) == right
    assert problem.count() == problem.estimate().count == len(right)
    assert problem.first() in (right or [None])
    assert problem.is_unique() == (len(right) == 1)
    assert (problem.why() is None) == bool(right)
    assert all(drawn in right for drawn in problem.sample(5, seed=seed))
    assert all(map(problem.is_solution, right)) and not problem.is_solution([])
    assert problem.frequencies() == {label: sum(label in s for s in right) for label in options}
    totals = sorted(sum(costs[label] for label in labels) for labels in right)
    assert [cost for cost, _ in problem.cheapest(3)] == totals[:3]
    assert [size for size, _ in problem.fewest(3)] == sorted(map(len, right))[:3]
    narrowed = problem.restricted(force=[("o", 0)]).restricted(forbid=[("o", 1)])
    assert sorted(narrowed.solutions()) == [s for s in right if ("o", 0) in s and ("o", 1) not in s]
    assert Problem.from_dlx(problem.export()).count() == len(right)


def test_a_count_has_any_size():
    assert Problem([[item] for item in range(5000) for _ in range(10)]).count() == 10**5000


def test_costs_come_back_as_they_went_in():
    options = {"a": [1], "b": [2], "both": [1, 2]}
    assert Problem(options, costs={"a": 2, "b": 3, "both": 6}).cheapest() == (5, ["a", "b"])
    assert Problem(options, costs=np.array([0.1, 0.2, 1])).cheapest() == (0.3, ["a", "b"])
    assert Problem(options, costs=[1 / 3000, 1, 2]).cheapest()[0] == pytest.approx(1 + 1 / 3000)
    assert Problem(options, primary=[1, 2, 3]).cheapest() is None


def test_a_reason_names_the_users_own_items():
    why = Problem([[("job", n), "Ann"] for n in (1, 2)] + [["tea"]], secondary=["Ann"]).why()
    assert (why.items, why.minimal) == ([("job", 1), ("job", 2)], True)
    assert "Ann" in str(why)


@pytest.mark.parametrize(
    "form",
    [
        list,
        np.array,
        np.asfortranarray,
        scipy.sparse.coo_array,
        scipy.sparse.csc_matrix,
        lambda rows: np.array(rows, float),
        lambda rows: np.array(rows, bool),
    ],
)
def test_a_matrix_of_any_kind_keeps_its_row_numbers(form):
    matrix = form([[0] * 7, *KNUTH])
    assert list(Problem.from_matrix(matrix).solutions()) == [[1, 4, 5]]
    assert Problem.from_matrix(matrix, secondary=2, costs=range(7)).cheapest() == (10, [1, 4, 5])


def test_a_table_keeps_its_labels():
    assert Problem.from_matrix(pd.DataFrame(KNUTH, index=list("uvwxyz"))).first() == ["u", "x", "y"]


def test_covers_takes_what_xcover_takes():
    options = [["p", "q", "x:A"], ["p", "x:B"], ["q", "x:B"], ["q", "x:A"]]
    assert sorted(excover.covers(options, primary=["p", "q"], colored=True)) == [[0], [1, 2]]
    assert sorted(excover.covers(options, primary=["p", "q"])) == [[0], [1, 3]]
    assert list(excover.covers([{1, 2}, {2, 3}, {3}])) == [[0, 2]]


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: Problem({"a": [1, 1]}), "'a' holds 1 twice"),
        (lambda: Problem([1, 2]), "not iterable"),
        (lambda: Problem([[[1]]]), "unhashable"),
        (lambda: Problem([[1, 2]], primary=[1], secondary=[]), "2 is neither"),
        (lambda: Problem([[1]], primary=[1], secondary=[1]), "both primary and secondary"),
        (lambda: Problem([[Coloured(1, 2)]], primary=[1]), "takes no colour"),
        (lambda: Problem([[1]], bounds={1: (3, 2)}), "upper bound of 1"),
        (lambda: Problem([[1]], costs={5: 1}), "no option 5"),
        (lambda: Problem([[1]], costs=[1, 2]), "2 costs"),
        (lambda: Problem([[1]], costs=[float("nan")]), "is no cost"),
        (lambda: Problem([[1]], costs=[1e300]), "is no cost"),
        (lambda: Problem([[1]]).count(threads=0), "threads is 0"),
        (lambda: Problem([[1]]).solutions(timeout=float("nan")), "timeout"),
        (lambda: Problem([[1]]).sample(-1), "size is -1"),
        (lambda: Problem([[1]]).export("xml"), "no format"),
        (lambda: Problem.from_dlx("a\nb"), "line 2"),
        (lambda: Problem.from_matrix([[1, 0], [1]]), "row 1 has 1"),
        (lambda: Problem.from_matrix([[1, "1"]]), r"'1' at \[0, 1\]"),
        (lambda: Problem.from_matrix(np.array([[1, 0], [np.nan, 1]])), r"nan at \[1, 0\]"),
        (lambda: Problem.from_matrix(scipy.sparse.csr_array([[0, 0], [1, 2]])), r"2 at \[1, 1\]"),
        (lambda: Problem.from_matrix(np.ones(3)), "shape"),
        (lambda: Problem.from_matrix(KNUTH, secondary=8), "secondary is 8"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(build, words):
    with pytest.raises(ValueError, match=words):
        build()
