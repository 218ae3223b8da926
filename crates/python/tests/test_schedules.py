import math
import pickle
import random
import signal

import excover
import pandas as pd
import pytest

LOADS = {"a": 3, "b": 3, "c": 2}
COSTS = {"a red": 1, "a blue": 4, "b red": 2, "b blue": 3, "c red": 9, "c blue": 1}


def vans(red):
    options = {label: {label[0]: 1, label[2:]: LOADS[label[0]]} for label in COSTS}
    return excover.Problem(options, bounds={"red": (0, red), "blue": (0, 4)}, costs=COSTS)


@pytest.fixture
def jobs():
    draw = random.Random(1)
    hours = {(job, f"m{at}"): draw.randrange(1, 100) for job in range(150) for at in range(15)}
    return excover.Problem(
        {(job, machine): {job: 1, machine: time} for (job, machine), time in hours.items()},
        bounds={f"m{at}": (0, 400) for at in range(15)},
        costs={label: 10_000 - 100 * time + draw.randrange(900) for label, time in hours.items()},
    )


def test_weights_hold_under_each_question_and_in_a_pickle():
    for problem in (vans(5), pickle.loads(pickle.dumps(vans(5)))):
        assert problem.count() == 2
        assert problem.cheapest() == (13, ["a red", "b blue", "c red"])
        assert [cost for cost, _ in problem.maximise(5)] == [15, 13]


def test_a_bound_may_have_no_upper_end():
    for most in (None, math.inf):
        assert excover.Problem([["a"]] * 4, bounds={"a": (2, most)}).count() == 11
    table = pd.DataFrame([[1, 1], [1, 0], [0, 1]], columns=["Mon", "Tue"])
    assert excover.Problem.from_matrix(table, bounds=(1, None)).count() == 5
    assert excover.Problem.from_matrix(table, bounds={"Mon": 2}).first() == [0, 1]
    with pytest.raises(ValueError, match="'Tue', which is no primary column"):
        excover.Problem.from_matrix(table, secondary=1, bounds={"Tue": 2})


def test_without_a_solution_there_are_the_closest_options_and_the_limits():
    assert vans(4).closest() == excover.Closest(["a red", "c blue"], 1, {"b": 1}, 2)
    assert vans(4).why().limits in ({"red": 1}, {"blue": 1})
    with pytest.raises(excover.Stopped) as stopped:
        vans(4).closest(timeout=0)
    assert stopped.value.closest.short == 3


def test_a_start_is_kept_and_a_gap_ends_the_search(jobs):
    cost, plan = jobs.cheapest(gap=999)
    with pytest.raises(excover.Stopped) as stopped:
        jobs.cheapest(start=plan, timeout=0)
    assert stopped.value.best == [(cost, plan)]
    with pytest.raises(ValueError, match="the start"):
        jobs.cheapest(start=[(0, "m0"), (0, "m1")])


def test_ctrl_c_keeps_the_best_plan_that_progress_told_of(jobs):
    heard = []

    def listen(progress):
        if progress.best_cost is not None and not heard:
            heard.append(progress)
            signal.raise_signal(signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt) as raised:
        jobs.cheapest(progress=listen, timeout=100)
    signal.signal(signal.SIGINT, previous)
    [(cost, plan)] = raised.value.best
    assert heard[0].bound <= raised.value.bound < cost <= heard[0].best_cost
    assert jobs.is_solution(plan)


def test_a_program_is_loaded_by_its_variables(root):
    program = excover.load(root / "fixtures/matrix/knapsack.lp")
    cost, best = program.maximise()
    assert cost == 19.5 and best.options in ([0, 2, 3, 5], [1, 2, 3, 4, 5])
    assert program.maximise(start=best, gap=999)[0] == cost and len(program.frequencies()) == 6
    spp = excover.load(root / "fixtures/matrix/small.spp", family="matrix", orlib="spp")
    assert spp.cheapest()[0] == 148
