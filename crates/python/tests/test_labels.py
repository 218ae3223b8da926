"""What has labels is read by them, and nothing that is handed in is dropped."""

import excover
import numpy as np
import pandas as pd
import pytest
from excover import Problem

SHIFTS = {"Ann": ["Mon", "Tue"], "Bob": ["Wed"], "Cy": ["Mon"], "Dee": ["Tue", "Wed"]}
COSTS = pd.Series({"Ann": 180, "Bob": 100, "Cy": 95, "Dee": 170})
DAYS = ["Mon", "Tue", "Wed"]
TABLE = pd.DataFrame({day: [day in days for days in SHIFTS.values()] for day in DAYS}, list(SHIFTS))


def test_a_series_is_read_by_its_index():
    shuffled = COSTS.sort_values()
    for problem in [
        Problem(SHIFTS, costs=shuffled),
        Problem(pd.Series(SHIFTS), costs=shuffled),
        Problem.from_matrix(TABLE, costs=shuffled),
        Problem.from_matrix(TABLE.astype("Int64"), costs=shuffled),
    ]:
        assert problem.cheapest() == (265, ["Cy", "Dee"])
    numbered = COSTS.reset_index(drop=True).sort_values()
    assert Problem(list(SHIFTS.values()), costs=numbered.to_dict()).cheapest() == (265, [2, 3])
    assert Problem(SHIFTS, bounds=pd.Series({"Mon": 2, "Tue": 2})).first() == ["Ann", "Cy", "Dee"]


def test_what_has_one_reading_is_still_read():
    assert Problem.from_matrix(np.ma.array([[1, 0], [0, 0], [0, 1]])).first() == [0, 2]
    assert Problem(SHIFTS, primary=[*DAYS, "Sun"], bounds={"Sun": (0, 1)}).count() == 2
    assert Problem(["CE", "ADG", "BF"], secondary=["Z"]).count() == 1
    bonus = Problem([["a"], ["own", "x"]], None, ["x"], {"own": (0, 1)}, [5, -3])
    assert bonus.cheapest() == (2, [0, 1])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Problem(TABLE), "from_matrix"),
        (lambda: Problem([[1], [2]], costs=pd.Series([5, 3]).sort_values()), "not in their order"),
        (lambda: Problem([[1, 2], [3, np.nan]]), "missing value nan"),
        (lambda: Problem([[1, 2], [3, pd.NA]]), "missing value <NA>"),
        (lambda: Problem([[1, 2], [3, None]]), "missing value None"),
        (lambda: Problem(pd.Series({"Ann": "Mon"})), "would be its letters"),
        (lambda: Problem(["a b"]), "would be its letters"),
        (lambda: Problem([[1], [2]]).restricted(force=[False, True]), "truth values"),
        (lambda: Problem([[1], [2]]).restricted(force=0), "labels is 0"),
        (lambda: Problem(SHIFTS, secondary=["tue"]), "spelt as 'Tue'"),
        (lambda: Problem(SHIFTS, costs=3), "costs is 3"),
        (lambda: Problem.from_matrix(TABLE, secondary=["Wed"]), "whole number"),
        (lambda: Problem(SHIFTS, costs=COSTS.to_frame()), "costs is a DataFrame"),
        (lambda: Problem(SHIFTS, costs=COSTS.reset_index(drop=True)), "no option 0"),
        (lambda: Problem(SHIFTS, costs=COSTS[1:]), "leaves out the option 'Ann'"),
        (lambda: Problem(SHIFTS, costs={"Ann": 1}), "leaves out the option 'Bob'"),
        (lambda: Problem(SHIFTS, costs=pd.concat([COSTS, COSTS])), "'Ann' is repeated"),
        (lambda: Problem(SHIFTS, costs={1, 2, 3, 4}), "costs is a set"),
        (lambda: Problem(SHIFTS, costs=np.ma.masked_less([1, 2, 3, 4], 2)), "masked"),
        (lambda: Problem(pd.Series([[1], [2]], ["a", "a"])), "'a' is repeated"),
        (lambda: Problem.from_matrix(pd.concat([TABLE, TABLE])), "repeated in the index"),
        (lambda: Problem.from_matrix(TABLE[["Mon", "Mon"]]), "repeated in the columns"),
        (lambda: Problem.from_matrix(np.ma.array([[1, 1]], mask=[[0, 1]])), "masked"),
        (lambda: Problem.from_matrix(pd.DataFrame([[1, None]], dtype="Int64")), r"at \[0, 1\]"),
        (lambda: Problem.from_matrix([{0: 1, 1: 0}]), "a row is a dict"),
        (lambda: Problem.from_matrix([TABLE.iloc[0]]), "a row is a Series"),
        (lambda: Problem({"tour": {"van": "red"}}), "'tour' gives 'van' the weight 'red'"),
        (lambda: Problem({"tour": {"van": 1.5}}), "the weight 1.5"),
        (lambda: Problem([{"a": 1, "x": 2}], secondary=["x"]), "'x' with a weight"),
        (lambda: Problem([TABLE.iloc[0]]), "0 is a Series"),
        (lambda: excover.covers([{"van:red": 4}], colored=True), "the weight 4"),
        (lambda: Problem(SHIFTS, primary={"Mon": 2}), "primary is a mapping"),
        (lambda: Problem(SHIFTS, bounds={"tue": (0, 2)}), "'tue', which no option holds"),
        (lambda: Problem(SHIFTS, bounds={"Tue": 1.5}), "bounds of 'Tue' are 1.5"),
        (lambda: Problem(SHIFTS, bounds={"Tue": (None, 1)}), "bounds of 'Tue'"),
        (lambda: Problem(SHIFTS, bounds={"Tue": (1, 2, 3)}), "bounds of 'Tue'"),
        (lambda: Problem(SHIFTS, bounds={"Tue": range(2)}), "bounds of 'Tue'"),
        (lambda: Problem(SHIFTS, bounds=[("Tue", 2)]), "bounds is a list"),
        (lambda: Problem([[1], [2]]).is_solution(np.array([True, False])), "truth values"),
        (lambda: Problem({"a": [1], "b": [2]}, primary=[1]), "'b' has no primary item"),
        (lambda: Problem([[1], []]), "1 has no primary item"),
        (lambda: Problem.from_matrix([[1, 0], [0, 1]], secondary=1), "row 1 has no primary"),
        (lambda: Problem.from_matrix([[1], [0]], costs=[1, -1]), "row 1 has no primary"),
        (lambda: Problem.from_dlx("a | x\na\nx"), "line 3: this option has no primary"),
        (lambda: Problem.from_dlx("1,0,1"), "matrix"),
        (lambda: excover.loads("a,x\n1,0\n0,1", "matrix", secondary=1), "no primary item"),
    ],
)
def test_the_cause_is_named(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
