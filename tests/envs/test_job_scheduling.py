"""Each rule of job scheduling, and PettingZoo's own checks."""

import pickle
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from pettingzoo import test as zoo

from fairmetrics.envs import job_scheduling
from fairmetrics.envs.job_scheduling import parallel_env
from fairmetrics.errors import InputError

STAY, UP, DOWN, LEFT, RIGHT = range(5)


def places(env):
    """The agents' cells, and then the resource's."""
    return [tuple(cell) for cell in env.state().astype(int).reshape(-1, 2).tolist()]


def arranged(*cells):
    """Agents on these cells, with the resource at (2, 2)."""
    env = parallel_env(n_agents=len(cells), render_mode="ansi")
    env.reset(seed=next(seed for seed in range(99) if start(env, seed)[-1] == (2, 2)))
    env._cells = [5 * row + column for row, column in cells]
    return env


def start(env, seed):
    env.reset(seed=seed)
    return places(env)


def play(env, *actions):
    return env.step(dict(zip(env.possible_agents, actions, strict=True)))


@pytest.mark.filterwarnings("error")
def test_pettingzoos_checks_of_a_parallel_environment():
    zoo.parallel_api_test(parallel_env(), num_cycles=1001)
    zoo.parallel_seed_test(parallel_env)
    zoo.max_cycles_test(job_scheduling)


def test_pettingzoos_checks_of_the_turn_based_form():
    zoo.api_test(job_scheduling.env(max_cycles=20), num_cycles=30)
    zoo.seed_test(job_scheduling.env, num_cycles=20)
    zoo.render_test(job_scheduling.env)
    zoo.state_test(job_scheduling.env(max_cycles=5), parallel_env())


def test_four_agents_start_apart_and_the_resource_in_the_central_cells():
    env = parallel_env()
    starts = [start(env, seed) for seed in range(900)]
    assert {len(set(cells[:-1])) for cells in starts} == {4}
    for agent in range(4):
        assert {cells[agent] for cells in starts} == set(np.ndindex(5, 5))
    resources = Counter(cells[-1] for cells in starts)
    assert set(resources) == {(row, column) for row in (1, 2, 3) for column in (1, 2, 3)}
    assert all(65 < count < 135 for count in resources.values())


@pytest.mark.parametrize(
    ("cells", "actions", "after"),
    [
        pytest.param([(1, 3)], [STAY], [(1, 3)], id="stay"),
        pytest.param([(1, 3)], [UP], [(0, 3)], id="up"),
        pytest.param([(1, 3)], [DOWN], [(2, 3)], id="down"),
        pytest.param([(1, 3)], [LEFT], [(1, 2)], id="left"),
        pytest.param([(1, 3)], [RIGHT], [(1, 4)], id="right"),
        pytest.param([(0, 2), (4, 2), (2, 0), (2, 4)], [UP, DOWN, LEFT, RIGHT], None, id="walls"),
        pytest.param([(0, 0), (0, 1)], [RIGHT, STAY], None, id="occupied"),
        pytest.param([(0, 0), (0, 1)], [RIGHT, LEFT], None, id="swap"),
        pytest.param([(0, 1), (0, 0)], [RIGHT, RIGHT], [(0, 2), (0, 0)], id="just left"),
        pytest.param([(0, 0), (0, 1)], [RIGHT, RIGHT], [(0, 0), (0, 2)], id="about to be left"),
        pytest.param([(0, 0), (0, 2)], [RIGHT, LEFT], [(0, 1), (0, 2)], id="claimed"),
        pytest.param([(0, 2), (0, 0)], [LEFT, RIGHT], [(0, 1), (0, 0)], id="claimed, mirrored"),
    ],
)
def test_moves(cells, actions, after):
    env = arranged(*cells)
    env.step(dict(reversed(list(zip(env.agents, actions, strict=True)))))
    assert places(env) == [*(after or cells), (2, 2)]


def test_the_resource_pays_its_holder_and_a_handover_idles_for_a_step():
    env = arranged((2, 1), (2, 3))
    turns = [(RIGHT, LEFT), (STAY, LEFT), (LEFT, LEFT), (STAY, LEFT)]
    paid = [list(play(env, *actions)[1].values()) for actions in turns]
    assert paid == [[1, 0], [1, 0], [0, 0], [0, 1]]


@pytest.mark.parametrize("options", [{}, {"size": 3, "n_agents": 9}, {"size": 7, "n_agents": 12}])
def test_each_sees_their_cell_the_offset_and_the_cells_around(options):
    env, rng = parallel_env(**options), np.random.default_rng(0)
    for seed in range(4):
        observations, _ = env.reset(seed=seed)
        for _ in range(15):
            *cells, resource = places(env)
            assert len(set(cells)) == len(cells)
            assert env.state() in env.state_space
            for agent, (row, column) in zip(env.agents, cells, strict=True):
                around = [(row + a, column + b) in cells for a in (-1, 0, 1) for b in (-1, 0, 1)]
                offset = resource[0] - row, resource[1] - column
                assert observations[agent].tolist() == [row, column, *offset, *around]
                assert observations[agent] in env.observation_space(agent)
            observations = play(env, *rng.integers(5, size=len(cells)))[0]


def test_an_episode_is_truncated_after_1000_steps():
    env = parallel_env()
    for _ in range(2):
        env.reset()
        ends = [play(env, *[STAY] * 4)[2:4] for _ in range(1000)]
        assert not any(any(terminated.values()) for terminated, _ in ends)
        assert [sum(truncated.values()) for _, truncated in ends] == [0] * 999 + [4]
        assert env.agents == []
    with pytest.raises(ResetNeeded):
        env.step({})


def test_a_seed_fixes_the_later_episodes_too():
    def episodes(env, seed):
        return [start(env, seed), start(env, None), start(env, None)]

    first = episodes(parallel_env(), 3)
    assert first == episodes(parallel_env(), np.int64(3)) != episodes(parallel_env(), 4)
    assert first[0] != first[1] != first[2]


def test_unseeded_copies_play_different_episodes():
    stored = pickle.dumps(parallel_env(size=20))
    assert start(pickle.loads(stored), None) != start(pickle.loads(stored), None)


def test_rendering(capsys):
    env = arranged((0, 0), (2, 3), (4, 1))
    assert env.render().splitlines()[::2] == [" 0  .  .  .  .", " .  . [.] 1  .", " .  2  .  .  ."]
    play(env, STAY, LEFT, STAY)
    assert env.render().splitlines()[2] == " .  . [1] .  ."
    assert capsys.readouterr().out == ""
    shown = parallel_env(render_mode="human")
    shown.reset()
    play(shown, *[STAY] * 4)
    assert capsys.readouterr().out.count("[") == 2
    with pytest.raises(InputError, match="render_mode='ansi'"):
        parallel_env().render()


@pytest.mark.parametrize(
    "options",
    [
        {"n_agents": 0},
        {"n_agents": 26},
        {"n_agents": 2.5},
        {"size": 2},
        {"size": 101},
        {"max_cycles": 0},
        {"max_cycles": None},
        {"render_mode": "rgb_array"},
    ],
    ids=str,
)
def test_bad_options_are_named(options):
    with pytest.raises(InputError, match=f"^{next(iter(options))} cannot be"):
        parallel_env(**options)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        *(
            ({"agent_0": DOWN, "agent_1": bad}, "action of agent_1 cannot be")
            for bad in (5, -1, 1.5, "up", None, np.array([1, 2]))
        ),
        ({"agent_0": DOWN}, "agent_1 has no action"),
        ({"agent_0": DOWN, "agent1": UP}, "no agent 'agent1'. Did you mean 'agent_1'"),
        ([DOWN, UP], "dictionary by agent"),
    ],
)
def test_a_bad_action_moves_nobody(actions, message):
    env = arranged((0, 0), (4, 4))
    with pytest.raises(InputError, match=message):
        env.step(actions)
    assert places(env)[:2] == [(0, 0), (4, 4)]


def test_actions_may_be_numpys_integers():
    env = arranged((0, 0), (4, 4))
    play(env, np.array(DOWN), np.uint8(UP))
    assert places(env)[:2] == [(1, 0), (3, 4)]


def test_nothing_comes_before_a_reset():
    env = parallel_env(render_mode="ansi")
    for call in (env.state, env.render, lambda: env.step({})):
        with pytest.raises(ResetNeeded):
            call()


def test_it_loads_no_pytorch():
    code = (
        "import sys; from fairmetrics.envs import job_scheduling; "
        "job_scheduling.parallel_env().reset(); sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
