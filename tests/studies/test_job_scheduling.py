"""The job-scheduling study, on a tiny budget."""

from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner

from fairmetrics.envs.job_scheduling import parallel_env
from studies.job_scheduling import __main__ as study
from studies.job_scheduling import methods, report

TINY = methods.Budget(copies=2, episodes=1, episode_steps=30)


def toward_the_resource(observations):
    down, right = np.transpose(observations)[2:4]
    return np.select([down < 0, down > 0, right < 0, right > 0], [1, 2, 3, 4]), None


def test_the_measures_are_means_over_episodes():
    assert report.measures([[1, 0, 0, 0]]) == pytest.approx([1, 2, 0])
    assert report.measures([[0.9, 0, 0, 0], [0.2] * 4]) == pytest.approx([0.85, 1, 0.1])


@pytest.mark.parametrize("method", methods.METHODS.values(), ids=methods.METHODS)
def test_utilities_are_those_of_the_bare_environment(method):
    expected, env = np.zeros((2, 4)), parallel_env(max_cycles=30)
    for copy in range(2):
        observations, _ = env.reset(seed=1_003_000 + copy)
        while env.agents:
            actions, _ = toward_the_resource(list(observations.values()))
            observations, paid, *_ = env.step(dict(zip(env.agents, actions, strict=True)))
            expected[copy] += list(paid.values())
    assert expected.sum() > 50
    rule = SimpleNamespace(predict=toward_the_resource)
    assert method.test(rule, TINY, 3) == (expected / 30).tolist()


def test_selfish_agents_see_the_same_and_get_their_own_rewards():
    selfish, team = (methods.METHODS[name].vector(TINY) for name in ("Selfish", "Team credit, GGF"))
    selfish.seed(0), team.seed(0)
    observations, earned = selfish.reset(), 0
    assert (observations == team.reset()).all()
    for _ in range(20):
        actions, _ = toward_the_resource(observations)
        observations, paid, _, infos = selfish.step(actions)
        assert (observations == team.step(actions)[0]).all()
        assert paid == pytest.approx(np.ravel([info["vector_reward"] for info in infos[::4]]))
        earned += paid.sum()
    assert earned > 30


@pytest.mark.filterwarnings("ignore:You have specified a mini-batch size")
def test_the_study_runs_and_resumes(tmp_path, monkeypatch):
    arguments = ["--out", str(tmp_path), "--seeds", "1", "--copies", "2", "--episodes", "1"]
    arguments += ["--episode-steps", "60"]
    first = CliRunner().invoke(study.main, arguments, catch_exceptions=False)
    assert all(f"| {name} |" in first.stdout for name in [*methods.METHODS, "Published: FEN"])
    assert first.stdout == (tmp_path / "results.md").read_text("utf-8") + "\n"
    monkeypatch.setattr(methods.Method, "run", lambda *_: pytest.fail("It trained again."))
    assert CliRunner().invoke(study.main, arguments, catch_exceptions=False).stdout == first.stdout
