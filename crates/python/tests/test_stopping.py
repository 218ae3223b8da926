import itertools
import random
import signal
import threading

import excover
import pytest


def test_a_timeout_raises_stopped(endless):
    with pytest.raises(excover.Stopped, match="at least"):
        endless.count(timeout=0.05)
    with pytest.raises(excover.Stopped):
        list(endless.solutions(timeout=0.05))
    with pytest.raises(excover.Stopped) as stopped:
        endless.fewest(timeout=0)
    assert stopped.value.bound <= 28


def test_a_stopped_ranking_has_its_best_solutions():
    draw = random.Random(1)
    options = [[item] for item in range(600)] + [draw.sample(range(600), 7) for _ in range(6000)]
    problem = excover.Problem(options)
    for doubling in itertools.count():
        with pytest.raises(excover.Stopped) as stopped:
            problem.fewest(timeout=0.1 * 2**doubling)
        if stopped.value.best:
            break
    [(pieces, solution)] = stopped.value.best
    assert problem.is_solution(solution) and stopped.value.bound < pieces == len(solution)


def test_solutions_are_found_as_they_are_asked_for(endless):
    found = list(itertools.islice(endless.solutions(), 300))
    assert len(set(map(tuple, found))) == 300 and all(map(endless.is_solution, found))


def test_ctrl_c_ends_a_search_that_lets_other_threads_run(endless):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless.count(timeout=60)
    signal.signal(signal.SIGINT, previous)


def test_a_callback_hears_of_progress_and_can_end_the_search(endless):
    def listen(progress):
        raise LookupError(progress)

    with pytest.raises(LookupError) as raised:
        endless.count(progress=listen, timeout=60)
    assert 0 <= raised.value.args[0].fraction < 1 and "solutions" in str(raised.value.args[0])
