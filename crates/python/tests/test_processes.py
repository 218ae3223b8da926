"""Problems travel between processes, and never end the one that they are in."""

import copy
import multiprocessing
import pickle
import subprocess
import sys
from operator import methodcaller

import excover
import pytest
from excover import Coloured, Problem

BRICKS = "board = '900x900'\n[[piece]]\nshape = '5x6'\ncount = 'any'"
COPIES = [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.mark.parametrize("copied", COPIES)
def test_a_copy_of_a_problem_gives_the_same_answers(copied):
    options = {
        "a": [Coloured("x y", "red"), 1],
        "b": [2, Coloured("x y", "red")],
        "c": [2, Coloured("x y", "blue")],
        "d": [1, 2],
    }
    problem = Problem(options, bounds={2: (1, 2)}, costs=[0.5, -1, 2, 3]).restricted(forbid=["c"])
    twin = copied(problem)
    assert (
        twin.cheapest(9) == problem.cheapest(9) == [(-0.5, ["a", "b"]), (2, ["b", "d"]), (3, ["d"])]
    )
    assert twin.export() == problem.export()
    assert twin.restricted(forbid=["a", "d"]).why().items == [1]


@pytest.mark.parametrize("copied", COPIES)
def test_so_do_those_of_puzzles_and_solutions(copied, root):
    day = excover.load(root / "fixtures/tiling/calendar.toml", leave="Dec 25")
    game = excover.load_all(root / "fixtures/dominosa/game-ids.in")[2]
    piece = "[[piece]]\nshape = '##'\ncost = "
    priced = excover.loads(f"board = '1x2'\n{piece}5\n{piece}3")
    assert (copied(day).title, copied(day).count(), copied(game).count()) == ("Dec 25", 92, 6)
    for solution in [day.first(), game.first(), priced.first(), priced.cheapest()[1]]:
        twin = copied(solution)
        assert (twin, str(twin), twin.data) == (solution, str(solution), solution.data)


def test_a_pool_of_processes_takes_them(root):
    games = excover.load_all(root / "fixtures/dominosa/game-ids.in")
    tasks = [Problem([[1], [2], [1, 2]]), *games]
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        assert pool.map(methodcaller("first"), tasks) == [task.first() for task in tasks]


@pytest.mark.skipif(sys.platform != "linux", reason="only there is the limit known")
@pytest.mark.parametrize(
    "build",
    [
        "excover.Problem([range(1000)] * 100_000)",
        "excover.Problem.from_matrix([[1] * 1000] * 10_000)",
        "excover.Problem.from_dlx('a b c d e f g h\\n' * 1_000_000)",
        f"excover.loads({BRICKS!r})",
    ],
)
def test_a_problem_too_large_for_the_memory_raises(build):
    script = f"""
import excover, resource
resource.setrlimit(resource.RLIMIT_AS, (600 << 20, 600 << 20))
try:
    {build}.count(threads=1)
except (MemoryError, ValueError) as error:
    assert "memory" in str(error)
    print(excover.Problem([[1]]).count())
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout == "1\n"
