import itertools
from pathlib import Path

import gymnasium as gym
import mo_gymnasium
import numpy as np
import pytest
from gymnasium import spaces

from fairmetrics.errors import InputError
from fairmetrics.learn import Front, pareto_search
from fairmetrics.learn.search import conditioned, episodes, replay
from fairmetrics.learn.search.archive import Archive
from fairmetrics.learn.search.scalarised import Trainer
from tests.learn.search.problems import ARC, Alternation, MaskedMenu, Menu, NoisyMenu, played

HOLLOW = [[10, 0], [4, 1], [2, 3], [0, 10], [1, 1]]


def search(make_env, total_steps=400, **options):
    return pareto_search(make_env, total_steps, progress=False, **options)


def observed(space, convert):
    return lambda: gym.wrappers.TransformObservation(Menu(HOLLOW, HOLLOW), convert, space)


def picture(turn):
    return np.full((36, 36, 1), 100 * turn, np.uint8)


@pytest.mark.parametrize(
    "make_env",
    [
        lambda: Menu(HOLLOW, HOLLOW),
        lambda: MaskedMenu(*[[*HOLLOW, [99, 99]]] * 2),
        observed(spaces.Box(0, 255, (36, 36, 1), np.uint8), picture),
        observed(
            spaces.Dict(turn=spaces.Discrete(3), far=spaces.Box(0, 1e7, (1,))),
            lambda turn: {"turn": turn, "far": np.float32([1e6 * turn])},
        ),
    ],
    ids=["plain", "masks", "image", "dict"],
)
def test_it_finds_the_hollows_of_a_front_and_they_survive_saving(make_env, tmp_path):
    search(make_env).save(tmp_path / "front.zip")
    front = Front.load(tmp_path / "front.zip", make_env())
    assert front.method == "conditioned"
    assert played(front, make_env) == Menu(HOLLOW, HOLLOW).exact_front()


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_it_follows_long_routes_in_the_concave_deep_sea():
    def make_env():
        return mo_gymnasium.make("deep-sea-treasure-concave-v0", max_episode_steps=14)

    exact = {tuple(point) for point in make_env().unwrapped.pareto_front(1.0) if point[1] >= -9}
    assert played(search(make_env, 5_000), make_env) >= exact


class Dial(Menu):
    """One continuous action, whose front is hollow throughout."""

    def __init__(self):
        super().__init__(ARC)
        self.action_space = spaces.Box(0, 1, (1,))

    def step(self, action):
        return 1, np.array([action[0], 1 - action[0]]) ** 2, True, False, {}


def test_continuous_actions_cover_a_hollow_front(monkeypatch):
    monkeypatch.setattr(conditioned, "_EXTRA_LESSONS", 0)  # to save time
    front = search(Dial)
    assert len(played(front, Dial)) > 50
    assert front.hypervolume([0, 0]) > 0.95 / 6


def test_policies_share_one_stored_network(tmp_path):
    sizes = []
    for rows in (HOLLOW[:1] * 2, HOLLOW):
        search(lambda rows=rows: Menu(rows)).save(tmp_path / "front.zip")
        Front.load(tmp_path / "front.zip", Menu(rows)).save(tmp_path / "front.zip")
        sizes.append((tmp_path / "front.zip").stat().st_size)
    assert sizes[1] < 1.2 * sizes[0]


def test_a_policy_samples_where_the_observation_hides_what_matters():
    (policy,) = search(Alternation, 1_000)
    assert not policy.deterministic
    assert policy.returns == pytest.approx([5, 5], abs=1.5)


class Chancy(Menu):
    """A menu in which `change(env, action, step)` may alter what a step returns."""

    def __init__(self, change, turns=1):
        super().__init__(*[ARC] * turns)
        self.change = change

    def step(self, action):
        return self.change(self, action, super().step(action))


class RandomStart(Menu):
    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return int(self.np_random.integers(2)), {}


def jackpot(when):
    return lambda env, action, step: (step[0], step[1] + 100 * when(env, action), *step[2:])


CLOCK = itertools.count()
RANDOM = {
    "start": lambda: RandomStart(ARC),
    "rare": lambda: Chancy(jackpot(lambda env, _: env.np_random.random() < 0.005)),
    "unseeded": lambda: Chancy(jackpot(lambda *_: next(CLOCK) % 7 == 0)),
    "late": lambda: Chancy(jackpot(lambda env, _: env.turn == 9 and env.np_random.random()), 9),
    "ending": lambda: Chancy(
        lambda env, _, step: (*step[:2], step[2] or env.np_random.random() < 0.5, False, {}), 2
    ),
}


@pytest.mark.parametrize("kind", RANDOM)
def test_randomness_of_any_kind_hands_the_rest_of_the_budget_to_evolution(kind, monkeypatch):
    runs = []
    monkeypatch.setattr(Trainer, "train", lambda _, weights, steps, *rest: runs.append(steps) or [])
    front = search(RANDOM[kind], 4_800)
    assert front.method == "evolution"
    assert 2_400 <= sum(runs) <= 4_800 - front._archive.memory["spent"]
    assert bool(front._archive.memory["spent"]) == (kind == "rare")


def test_a_search_that_changed_method_resumes_with_what_was_left(tmp_path, monkeypatch):
    runs, path = [], tmp_path / "search.zip"

    def train(trainer, weights, steps, *rest):
        runs.append(steps)
        if len(runs) == 2:
            raise KeyboardInterrupt
        return []

    monkeypatch.setattr(Trainer, "train", train)
    with pytest.raises(KeyboardInterrupt):
        search(RANDOM["rare"], 4_800, checkpoint=path)
    assert search(RANDOM["rare"], 4_800, checkpoint=path).method == "evolution"
    assert runs == [runs[0]] * 7
    assert 6 * runs[0] < 4_800


def lottery_from_round(number, monkeypatch):
    """Return a factory of menus in which one row turns into a bad bet that usually wins."""
    rounds, remember = [], conditioned.Conditioned._remember
    monkeypatch.setattr(conditioned, "_SHORTEST_ROUND", 100)
    monkeypatch.setattr(
        conditioned.Conditioned, "_remember", lambda *a, **k: rounds.append(remember(*a, **k))
    )

    def bet(env, action):
        return (action == 4 and len(rounds) > number) * env.np_random.choice([1, 1, 1, 1, -50])

    return lambda: Chancy(jackpot(bet))


def test_evolution_inherits_what_was_found_before_chance_showed(tmp_path, monkeypatch):
    make_env, path = lottery_from_round(1, monkeypatch), tmp_path / "search.zip"

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Trainer, "train", interrupt)
    with pytest.raises(KeyboardInterrupt):
        search(make_env, 800, checkpoint=path, n_envs=2, final_episodes=100)
    monkeypatch.setattr(Trainer, "train", lambda *_: [])
    for _ in range(2):
        front = search(make_env, 800, checkpoint=path, n_envs=2, final_episodes=100)
        assert front.method == "evolution"
        assert played(front, make_env) == Menu(ARC).exact_front()
    assert played(Front.load(path, make_env()), make_env) == Menu(ARC).exact_front()


# The lottery opens after half of the budget, or before, but with too little left for evolution.
@pytest.mark.parametrize(
    ("opens", "total_steps", "n_envs"), [(2, 300, 2), (3, 600, 2), (1, 800, 60)]
)
def test_late_luck_ousts_no_sure_policy(opens, total_steps, n_envs, monkeypatch):
    make_env = lottery_from_round(opens, monkeypatch)
    front = search(make_env, total_steps, n_envs=n_envs, final_episodes=100)
    assert front.method == "conditioned"
    assert played(front, make_env) == Menu(ARC).exact_front()


def test_episodes_that_one_round_cannot_teach_are_practised_at_the_end(monkeypatch):
    monkeypatch.setattr(conditioned, "_UPDATES", 8)
    front = search(lambda: Menu(HOLLOW, HOLLOW))
    assert all(policy.deterministic for policy in front)
    assert played(front, lambda: Menu(HOLLOW, HOLLOW)) == Menu(HOLLOW, HOLLOW).exact_front()


def test_an_action_that_is_changed_in_place_is_no_sign_of_chance(monkeypatch):
    class Halving(Dial):
        def step(self, action):
            action /= 2
            return super().step(action)

    monkeypatch.setattr(conditioned, "_UPDATES", 1)
    monkeypatch.setattr(conditioned, "_EXTRA_LESSONS", 0)
    assert search(Halving, 96).method == "conditioned"


@pytest.mark.parametrize(
    ("first", "second", "length"),
    [
        (0.1 + 0.2, 0.3, 1),
        (0.1 + 0.2 - 0.3, 0, 1),
        (float(np.float32(0.3)), float(np.float32(0.1)) + float(np.float32(0.2)), 1),
        (0.3001, 0.3, 2),
        (2e-12, 1e-12, 2),
    ],
)
def test_a_lead_by_rounding_is_no_trade_off(first, second, length):
    front = search(lambda: Menu([[first, 0], [second, 1], [-1, 2]]), 96)
    assert front.returns[:, 1].tolist() == [0, 1, 2][-length - 1 :]


def test_a_small_lead_on_a_large_offset_is_a_trade_off():
    assert len(search(lambda: Menu(np.add(HOLLOW, 1e9)), 96)) == 4


def test_luck_is_not_reported_even_where_the_method_is_forced():
    front = search(lambda: NoisyMenu(np.zeros((5, 2))), 2_000, method="conditioned")
    assert front.method == "conditioned"
    assert np.abs(front.returns).max() < 0.5  # the luckiest episodes earn about 3


def test_exploration_stays_within_the_budget_and_off_small_seeds(monkeypatch):
    envs, spent, explore = [], [], conditioned.Conditioned._explore

    def counted(*arguments):
        before = sum(env.steps for env in envs)
        yield from explore(*arguments)
        spent.append(sum(env.steps for env in envs) - before)

    def count(env, action, step):
        env.steps += 1
        return step

    def make_env():
        envs.append(Chancy(count, 2))
        envs[-1].steps = 0
        return envs[-1]

    monkeypatch.setattr(conditioned.Conditioned, "_explore", counted)
    search(make_env, 2_501)
    assert sum(spent) == 2_501
    assert min(seed for env in envs for seed in env.seeds) >= 2**30


def test_an_interrupted_search_ends_exactly_where_an_unbroken_one_does(tmp_path, monkeypatch):
    def contents(**options):
        front = search(lambda: Menu(ARC, ARC, ARC), 120, n_envs=2, **options)
        return [(p.returns.tolist(), p.network.parameters_to_vector().tolist()) for p in front]

    monkeypatch.setattr(conditioned, "_SHORTEST_ROUND", 40)
    monkeypatch.setattr(conditioned, "_UPDATES", 10)
    unbroken, write, path = contents(), Archive.write, tmp_path / "search.zip"

    def write_then_stop(archive, target):
        write(archive, target)
        raise KeyboardInterrupt

    monkeypatch.setattr(Archive, "write", write_then_stop)
    for _ in range(3):
        with pytest.raises(KeyboardInterrupt):
            contents(checkpoint=path)
        played(Front.load(path, Menu(ARC, ARC, ARC)), lambda: Menu(ARC, ARC, ARC))
    assert contents(checkpoint=path) == unbroken
    with pytest.raises(InputError, match="method='conditioned', not 'evolution'"):
        contents(checkpoint=path, method="evolution")


@pytest.mark.parametrize(
    "option",
    [
        {"population": 2},
        {"generations": 1},
        {"adapt": False},
        {"scale": [1, 1]},
        {"warm_start": lambda policy, weights: None},
        {"policy": "MlpPolicy"},
        {"gamma": 0.9},
    ],
    ids=lambda option: next(iter(option)),
)
def test_an_argument_of_evolution_selects_it_and_is_never_ignored(option):
    with pytest.raises(InputError, match=f"no use for {next(iter(option))}"):
        search(lambda: Menu(ARC), method="conditioned", **option)
    assert search(lambda: Menu(ARC), 12, n_envs=1, **option).method == "evolution"


@pytest.mark.parametrize(
    ("space", "mask", "allowed"),
    [
        (spaces.MultiDiscrete([2, 3]), [0, 1, 1, 0, 1], {(1, 0), (1, 2)}),
        (spaces.MultiBinary(3), [1, 0, 0, 1, 1, 1], {(0, 1, 0), (0, 1, 1)}),
    ],
)
def test_random_actions_keep_to_masks_of_several_parts(space, mask, allowed):
    space.seed(0)
    mask = replay._gymnasium_mask(space, np.array(mask, bool))
    assert {tuple(space.sample(mask)) for _ in range(40)} == allowed


def test_an_endless_episode_is_refused(monkeypatch):
    monkeypatch.setattr(episodes, "LONGEST_EPISODE", 3)
    with pytest.raises(InputError, match="TimeLimit"):
        search(lambda: Menu(*[ARC] * 5))


def test_a_stored_front_opens():
    front = Front.load(Path(__file__).parent / "samples" / "conditioned-v2.zip", Menu(HOLLOW))
    assert played(front, lambda: Menu(HOLLOW)) == Menu(HOLLOW).exact_front()


def test_a_policy_says_what_is_wrong_with_a_call():
    path, env = Path(__file__).parent / "samples" / "conditioned-v2.zip", Menu(HOLLOW)
    policy = Front.load(path, env)[1]
    assert policy.predict(0, None, None, True)[0] == 1
    with pytest.raises(InputError, match="new Gymnasium environment on each call"):
        policy.evaluate(lambda: env, range(2))
    with pytest.raises(InputError, match="seeds cannot be 10"):
        policy.evaluate(lambda: Menu(HOLLOW), 10)
    with pytest.raises(InputError, match="env must be an environment"):
        Front.load(path, Menu)
