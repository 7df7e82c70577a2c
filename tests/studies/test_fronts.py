import pytest
from click.testing import CliRunner

from studies import fronts


def test_a_share_is_of_the_exact_hypervolume():
    problem = "deep-sea-treasure-concave-v0"
    # Each treasure adds its gain over the last one, times the steps by which it beats 25.
    exact = 24 + 22 + 20 + 2 * 18 + 3 * 17 + 8 * 16 + 8 * 12 + 26 * 11 + 24 * 8 + 50 * 6
    assert fronts.share(problem, [[124, -19], [1, -30]]) == pytest.approx(100 * 124 * 6 / exact)


def test_one_route_brings_both_prizes_home_unharmed():
    env, (up, down, left, right) = fronts.make_env(fronts.GATHERING), range(4)
    gold = [left, *[up] * 4, right, left, down, down]
    route = [*gold, *[right] * 3, up, *[down] * 3, left, left]
    totals = set()
    for seed in range(50):
        env.reset(seed=seed)
        totals.add(tuple(sum(env.step(action)[1] for action in route)))
    assert totals == {(0, 1, 1)}
    assert fronts.share(fronts.GATHERING, list(totals)) == 100


def test_the_comparison_is_paired_by_seed():
    adapted, fixed = ([{"played": x} for x in shares] for shares in ([11, 53], [10, 50]))
    assert fronts.comparison("Maze", adapted, fixed) == (
        "Maze: adapted weights lead on 2 of 2 seeds. The mean difference is +2.0 points, "
        "with a 95% interval of -10.7 to +14.7."
    )


def test_the_command_runs_and_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr(fronts, "DETERMINISTIC", ["deep-sea-treasure-v0"])
    monkeypatch.setattr(fronts, "RANDOM", [fronts.SLIPPERY])
    arguments = ["--out", str(tmp_path), "--seeds", "2", "--steps", "200", "--episodes", "2"]
    first = CliRunner().invoke(fronts.main, arguments, catch_exceptions=False).output
    assert "| deep-sea-treasure-v0 | conditioned |" in first
    assert "| slippery deep sea, fixed | evolution |" in first
    monkeypatch.delattr(fronts, "learn")
    assert CliRunner().invoke(fronts.main, arguments).output == first
