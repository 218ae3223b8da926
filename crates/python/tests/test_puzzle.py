import doctest
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import excover
import pytest


@pytest.mark.parametrize(
    ("name", "total"),
    [
        ("domino/full-set.in", 24),
        ("triangle/equal-pieces.in", 43),
        ("solve/multiplicities.dlx", 18),
        ("dominosa/grid.in", 1),
        ("tiling/pentominoes-3x20.toml", 8),
        ("edges/hexagon.toml", 12),
        ("matrix/shifts.csv", 3),
        ("sudoku/small.txt", 12),
    ],
)
def test_a_file_of_any_family_is_solved_judged_and_drawn(root, name, total):
    puzzle = excover.load(root / "fixtures" / name)
    assert (puzzle.family, puzzle.count(), len(set(puzzle.solutions()))) == (
        name.split("/")[0],
        total,
        total,
    )
    solution = puzzle.first()
    assert puzzle.fault(str(solution)) is None and "line 1" in puzzle.fault("nonsense")
    assert solution.data
    assert sum(puzzle.frequencies().values()) == sum(len(s.options) for s in puzzle.solutions())
    for picture in (puzzle._repr_svg_(), solution._repr_svg_(), puzzle.heat_map()):
        if puzzle.family in ("solve", "matrix"):
            assert picture is None
        else:
            assert ElementTree.fromstring(picture).tag.endswith("svg")


def test_flags_are_keywords(root):
    calendar = root / "fixtures/tiling/calendar.toml"
    assert excover.load(calendar, leave="Dec 25").count() == 92
    with pytest.raises(ValueError, match="several puzzles"):
        excover.load(calendar)
    both = excover.load_all(root / "fixtures/tiling/two-problems.xmpuzzle", up_to_symmetry=True)
    assert [puzzle.count() for puzzle in both] == [1, 2]
    assert excover.loads(
        excover.generate("sudoku", 6, diagonal=True, seed=2), "sudoku", diagonal=True
    ).is_unique()
    assert excover.load(root / "fixtures/matrix/shifts.csv").cheapest()[0] == 365


def test_faults_and_doubts_have_their_lines():
    with pytest.raises(ValueError, match="line 2"):
        excover.loads("board = '2x2'\nsett = 'dominoes'")
    with pytest.warns(UserWarning, match="line 1: skipped"):
        excover.loads("My puzzle\nboard = '1x2'\nset = 'dominoes'")


def test_the_command_is_installed(root, tmp_path):
    command = Path(sys.executable).with_name("excover")

    def run(*words):
        return subprocess.run([command, *words], capture_output=True, text=True, check=False)

    queens = root / "fixtures/solve/queens-8.dlx"
    assert run("solve", queens, "--count").stdout == "92\n"
    assert run("solve", "--no-such-flag").returncode == 2
    run("solve", queens, "--split", "2", "--units", tmp_path)
    assert f"program={command}\n" in (tmp_path / "job.sbatch").read_text()


def test_the_examples_in_the_docs_run(root, monkeypatch):
    monkeypatch.chdir(root)
    assert doctest.testmod(excover) == (0, 2)
    for page in ("README.md", "docs/python.md", "docs/schedules.md", "docs/burrs.md"):
        blocks = re.findall(r"```python\n(.*?)```", (root / page).read_text(), re.DOTALL)
        assert blocks
        exec("".join(blocks), {})


def test_a_burr_comes_apart_unless_all_assemblies_are_asked_for(root):
    path = root / "fixtures/tiling/box.xmpuzzle"
    box = excover.load(path, up_to_symmetry=True)
    solution = box.first()
    assert box.count() == 1 < excover.load(path, up_to_symmetry=True, apart=False).count()
    assert str(solution).startswith(f"level {solution.level}\n")
    assert [move["out"] for move in solution.data["moves"]].count(True) == 3
    assert excover.load(path, apart=False).first().level is None
    assert excover.loads(excover.load(path).export("xmpuzzle"), up_to_symmetry=True).count() == 1


def test_a_designer_counts_by_choices_and_prints_pieces():
    square = excover.loads("board = '3x3'\nset = 'dominoes'\ncount = 4\nempty = 1")
    assert next(iter(square.count(by="gaps").items())) == (("r2c2",), 2)
    assert square.count(by="pieces") == {("I",) * 4: square.count()}
    with pytest.raises(ValueError, match="pieces"):
        square.count(by="colours")
    stl = square.first().stl(cell=20, clearance=0)
    assert len(stl) == 84 + 50 * int.from_bytes(stl[80:84], "little") == 84 + 50 * 4 * 20
    with pytest.raises(ValueError, match="clearance"):
        square.first().stl(clearance=-1)
    soma = "board = '3x3x3'\nset = 'soma'"
    assert excover.loads(soma, up_to_symmetry=True, mirrors="distinct").count() == 480
