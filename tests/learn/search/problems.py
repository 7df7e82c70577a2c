"""Small problems whose fronts are known."""

import itertools

import gymnasium as gym
import numpy as np

ARC = np.array([[0, 10], [5, 9], [8, 7], [10, 0], [4, 4], [1, 8], [7, 1]])


def played(front, make_env):
    """Return what the policies earn in a user's own loop."""
    totals = []
    for policy in front:
        env, total, done = make_env(), 0.0, False
        observation, _ = env.reset(seed=0)
        while not done:
            masker = getattr(env.unwrapped, "action_masks", None)
            masks = {"action_masks": masker()} if masker else {}
            observation, reward, *ends, _ = env.step(policy.predict(observation, **masks)[0])
            total, done = total + np.asarray(reward, float), any(ends)
        totals.append(tuple(total))
    np.testing.assert_allclose(totals, front.returns, rtol=1e-4, atol=1e-4)
    return set(totals)


class Menu(gym.Env):
    """Choose one row of rewards in each of a few steps."""

    def __init__(self, *menus):
        self.menus = np.array(menus, dtype=float)
        self.observation_space = gym.spaces.Discrete(len(menus) + 1)
        self.action_space = gym.spaces.Discrete(self.menus.shape[1])
        self.reward_space = gym.spaces.Box(-np.inf, np.inf, self.menus.shape[2:])
        self.seeds = []

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.seeds.append(seed)
        self.turn = 0
        return 0, {}

    def step(self, action):
        self.turn += 1
        return self.turn, self.menus[self.turn - 1, action], self.turn == len(self.menus), False, {}

    def exact_front(self):
        totals = {tuple(sum(rows)) for rows in itertools.product(*self.menus)}
        beaten = {a for a in totals for b in totals if a != b and np.greater_equal(b, a).all()}
        return totals - beaten


class MaskedMenu(Menu):
    """The last row is forbidden."""

    def action_masks(self):
        return np.arange(self.action_space.n) < self.action_space.n - 1

    def step(self, action):
        assert self.action_masks()[action]
        return super().step(action)


class Alternation(Menu):
    """Each change of action pays, but nothing shows the last one: only sampling earns anything."""

    def __init__(self):
        super().__init__(*np.ones((11, 2, 2)))

    def reset(self, *, seed=None, options=None):
        self.last = None
        return super().reset(seed=seed)

    def step(self, action):
        changed, self.last = self.last not in (None, action), action
        _, reward, *rest = super().step(action)
        return 0, reward * changed, *rest


class NoisyMenu(Menu):
    """Each row has noise of its own, so that the same seed does not cancel it."""

    def step(self, action):
        observation, reward, *rest = super().step(action)
        return observation, reward + self.np_random.normal(size=self.menus.shape[1:])[action], *rest
