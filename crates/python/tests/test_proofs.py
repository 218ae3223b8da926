import excover
import pytest

PRICED = "a b c\na b |4\nc |1\na |2\nb c |2\n"


def test_a_proof_is_written_with_the_answer(tmp_path):
    problem, path = excover.Problem.from_dlx(PRICED), tmp_path / "proof.pbp"
    assert "min: +4 x1 +1 x2 +2 x3 +2 x4 ;" in problem.export("opb")
    assert problem.cheapest(proof=path)[0] == 4
    assert "conclusion BOUNDS 4 4;" in path.read_text()
    assert problem.restricted(forbid=[0]).is_unique(proof=str(path))
    assert "solx" in path.read_text()
    assert problem.restricted(forbid=[0, 2]).first(proof=path) is None
    assert path.read_text().endswith("BOUNDS INF INF;\nend pseudo-Boolean proof;\n")


def test_what_has_no_proof_leaves_no_file(tmp_path):
    problem = excover.Problem.from_dlx(PRICED)
    with pytest.raises(ValueError, match="a count cannot be proved"):
        problem.count(proof=tmp_path / "proof.pbp")
    with pytest.raises(OSError, match="cannot write"):
        problem.first(proof=tmp_path / "missing" / "proof.pbp")
    assert not (tmp_path / "proof.pbp").exists()
