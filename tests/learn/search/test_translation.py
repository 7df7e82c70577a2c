import gymnasium as gym
import numpy as np
import pytest
from gymnasium import spaces

from fairmetrics.envs.warehouse import Warehouse
from fairmetrics.errors import InputError
from fairmetrics.learn import Front, pareto_search
from fairmetrics.learn.search.translation import parts_to_translate
from tests.learn.search.problems import MaskedMenu, Menu, played

ROWS = [[10, 0], [4, 1], [2, 3], [0, 10]]
GRID = spaces.Box(0, 255, (5, 5, 3), np.uint8)
OBSERVATIONS = {
    "start": (spaces.Discrete(3, start=-1), lambda turn: turn - 1),
    "starts": (spaces.MultiDiscrete([3], start=[7]), lambda turn: np.array([turn + 7])),
    "tuple": (
        spaces.Tuple([spaces.Discrete(3), spaces.Box(0, 3, (1,))]),
        lambda turn: (turn, np.float32([turn])),
    ),
    "nested": (
        spaces.Dict(on=spaces.MultiBinary(1), job=spaces.Dict(day=spaces.Discrete(3, start=1))),
        lambda turn: {"job": {"day": turn + 1}, "on": np.int8([1])},
    ),
    "table": (spaces.MultiDiscrete([[3, 3]] * 2), lambda turn: np.full((2, 2), turn)),
    "scalar": (spaces.Box(0, 3, ()), np.float32),
    "grid": (GRID, lambda turn: np.full(GRID.shape, turn, np.uint8)),
}
ACTIONS = {
    "start": (spaces.Discrete(4, start=-1), lambda action: action + 1),
    "starts": (spaces.MultiDiscrete([2, 2], start=[1, -5]), lambda pair: (pair - [1, -5]) @ [2, 1]),
    "whole": (spaces.Box(1, 4, (1,), np.int64), lambda action: action[0] - 1),
}


def observed(space, convert):
    return lambda: gym.wrappers.TransformObservation(Menu(ROWS, ROWS), convert, space)


def acted(space, convert, make_env=lambda: Menu(ROWS)):
    def checked(action):
        assert space.contains(action)
        return convert(action)

    return lambda: gym.wrappers.TransformAction(make_env(), checked, space)


def reopened(make_env, folder, **options):
    pareto_search(make_env, 200, progress=False, **options).save(folder / "front.zip")
    front = Front.load(folder / "front.zip", make_env())
    np.testing.assert_equal([policy.evaluate(make_env, [0])[0] for policy in front], front.returns)
    return front


@pytest.mark.parametrize("kind", OBSERVATIONS)
def test_a_policy_takes_the_environments_own_observations_singly_or_in_batches(kind, tmp_path):
    space, convert = OBSERVATIONS[kind]
    front = reopened(make_env := observed(space, convert), tmp_path)
    assert played(front, make_env) == Menu(ROWS, ROWS).exact_front()
    singles = [convert(turn) for turn in (0, 1, 0)]
    empty = gym.vector.utils.create_empty_array(space, 3)
    batch = gym.vector.utils.concatenate(space, singles, empty)
    for policy in front:
        assert policy.predict(batch)[0].tolist() == [policy.predict(one)[0] for one in singles]


@pytest.mark.parametrize("kind", ACTIONS)
def test_every_action_is_in_reach_and_none_is_illegal(kind, tmp_path):
    make_env = acted(*ACTIONS[kind])
    assert played(reopened(make_env, tmp_path), make_env) == Menu(ROWS).exact_front()


def test_evolution_translates_too_under_masks_and_for_the_final_choice(tmp_path):
    def menu():
        space, convert = OBSERVATIONS["nested"]
        return gym.wrappers.TransformObservation(MaskedMenu(ROWS), convert, space)

    make_env = acted(*ACTIONS["start"], menu)
    front = reopened(make_env, tmp_path, learning_rate=0.02, eval_env=make_env)
    assert {(10, 0), (2, 3)} <= played(front, make_env)


def test_what_a_network_can_read_is_left_as_it_is():
    assert parts_to_translate(Warehouse(), own_network=False) == []
    assert parts_to_translate(observed(*OBSERVATIONS["grid"])(), own_network=True) == []


@pytest.mark.parametrize(
    ("make_env", "message"),
    [
        (acted(spaces.Dict(row=spaces.Discrete(4)), None), "TransformAction"),
        (observed(spaces.Sequence(spaces.Discrete(3)), lambda turn: (turn,)), "fixed size"),
    ],
)
def test_spaces_without_a_translation_are_refused(make_env, message):
    with pytest.raises(InputError, match=message):
        pareto_search(make_env, 200)
