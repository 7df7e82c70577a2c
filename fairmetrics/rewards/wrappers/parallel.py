"""The wrapper for a PettingZoo parallel environment."""

from collections.abc import Mapping
from typing import Any, Unpack, cast

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv
from pettingzoo.utils.wrappers import BaseParallelWrapper

from fairmetrics.errors import InputError
from fairmetrics.notions import Notion
from fairmetrics.rewards.checks import Floats
from fairmetrics.rewards.credit import Rule
from fairmetrics.rewards.gains import (
    VECTOR_REWARD,
    ByAgent,
    read_agents_gains,
    refuse_strangers,
    task_reward,
)
from fairmetrics.rewards.wrappers.declared import scalar_space
from fairmetrics.rewards.wrappers.ledger import Ledger, Options
from fairmetrics.rewards.wrappers.observation import Extension
from fairmetrics.settings import whole
from fairmetrics.text import listing


class ParallelFairReward(BaseParallelWrapper):  # type: ignore[misc]
    """`FairReward` for a PettingZoo parallel environment, with the same options.

    The agents are `possible_agents`, and one who leaves keeps their total. Gains are the agents'
    rewards, a key of each agent's info, or what a function of `(observations, rewards, infos)`
    returns. A vector reward counts as its sum, unless `utilities` is the index of one objective.
    `groups` and `offset` may be dictionaries by agent.

    `credit` says what each agent is paid:
        "team": the improvement in the notion.
        "marginal": that improvement, less what it would have been without the agent's own gain.
            Nobody is paid for giving way, so where agents compete it ends in monopoly.
        "fair_efficient" or `FairEfficient(...)`, "inequity_aversion" or `InequityAversion(...)`:
            these have formulas of their own, so the notion is only reported.

    With `observe="gap"`, each agent sees their own gap from the mean total, and no other agent's.
    With `observe="own"`, they see only the level of their own total.
    """

    def __init__(
        self,
        env: Any,
        notion: str | Notion = "ggf",
        *,
        credit: str | Rule = "team",
        **options: Unpack[Options],
    ) -> None:
        if not isinstance(env, ParallelEnv) or not hasattr(env, "possible_agents"):
            raise InputError(
                "ParallelFairReward wraps a PettingZoo ParallelEnv that lists its possible_agents. "
                "Convert a turn-based one with pettingzoo.utils.aec_to_parallel."
            )
        super().__init__(env)
        self._places = {agent: place for place, agent in enumerate(env.possible_agents)}
        self.ledger = Ledger(notion, _by_position(options, self._places), credit=credit)
        self.stream, self.credit = self.ledger.stream, self.ledger.reward.credit
        if not self.ledger.reward.rule:
            self.ledger.require_incentive()
        self.reward_spaces = {agent: scalar_space() for agent in self._places}
        self._extensions: dict[Any, Extension] = {}
        self._state: Extension | None = None
        self.observation_spaces = {agent: env.observation_space(agent) for agent in self._places}
        if self.ledger.observe:
            self._extend_spaces()

    def _extend_spaces(self) -> None:
        width = self._views().shape[1]
        for agent, space in self.observation_spaces.items():
            self._extensions[agent] = Extension(space, width)
            self.observation_spaces[agent] = self._extensions[agent].space
        if hasattr(self.env, "state_space"):
            self._state = Extension(self.env.state_space, self.ledger.width)
            self.state_space = self._state.space

    @property
    def agents(self) -> list[Any]:
        """The agents still playing: none once the horizon is reached."""
        return [] if self.ledger.is_over() else list(self.env.agents)

    def observation_space(self, agent: Any) -> spaces.Space[Any]:
        """Return the agent's space, with the accumulated gains."""
        space: spaces.Space[Any] = self.observation_spaces[agent]
        return space

    def reward_space(self, agent: Any) -> spaces.Box:
        """Return the space of one number, in place of MOMAland's vector."""
        return self.reward_spaces[agent]

    def state(self) -> Any:
        """Return the global state for a central critic, with the accumulated gains."""
        state = self.env.state()
        return self._state.join(state, self.ledger.features()) if self._state else state

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        """Start an episode, with every total back at the offset."""
        observations, infos = self.env.reset(seed=seed, options=options)
        self.ledger.reset()
        return self._observe(observations), infos

    def step(self, actions: ByAgent) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """Step the environment, and pay each agent who took part their credit."""
        before = set(self.env.agents)
        observations, task, terminated, truncated, infos = self.env.step(actions)
        ledger = self.ledger
        gains = read_agents_gains(ledger.utilities, self._places, observations, task, infos)
        paid = np.full(gains.shape, ledger.pay(gains)).tolist()
        rewards = {agent: paid[self._places[agent]] for agent in task if agent in self._places}
        if ledger.task_weight:
            for agent in rewards:
                rewards[agent] += ledger.task_weight * task_reward(task[agent])
        if ledger.is_over():
            terminated, truncated = dict.fromkeys(terminated, True), dict.fromkeys(truncated, False)
        added: dict[str, Any] = {VECTOR_REWARD: gains}
        if not self.agents:
            added |= ledger.summary()
        infos = infos | {agent: infos.get(agent, {}) | added for agent in rewards}
        outcome: Any = self._observe(observations), rewards, terminated, truncated, infos
        if ledger.is_over():
            # An agent who joins on the horizon's step never gets to play.
            late = self._places.keys() - before
            outcome = ({key: part[key] for key in part if key not in late} for part in outcome)
        return tuple(outcome)

    def _views(self) -> Floats:
        """Return each agent's features. Their own come first, so a shared policy knows them."""
        reward, state = self.ledger.reward, self.stream.state
        if self.ledger.observe == "own":
            views: Floats = reward.observe_own(state)
            return views
        parts = reward.feature_parts(state)
        # The first part, and under a credit rule the third, has an entry for each agent.
        shared = np.concatenate(parts[1::2] if self.ledger.observe == "gap" else parts)
        return np.column_stack([*parts[::2], np.tile(shared, (reward.n, 1))])

    def _observe(self, observations: ByAgent) -> ByAgent:
        if not self._extensions:
            return observations
        views = self._views()
        return observations | {
            agent: extension.join(observations[agent], [views[self._places[agent]]])
            for agent, extension in self._extensions.items()
            if agent in observations
        }


def _by_position(options: Options, places: ByAgent) -> Options:
    """Return the options with `n`, and with lists in place of dictionaries by agent."""
    if options.get("n") is not None and whole(options["n"], "n") != len(places):
        raise InputError(f"n is {options['n']}, but there are {len(places)} agents. Leave n out.")
    listed: Any = {**options, "n": len(places)}
    for name in ("groups", "offset"):
        if isinstance(given := listed.get(name), Mapping):
            refuse_strangers(name, given, places)
            if lacking := [agent for agent in places if agent not in given]:
                raise InputError(f"{name} lacks {listing(lacking)}. Give it for every agent.")
            listed[name] = [given[agent] for agent in places]
    return cast(Options, listed)
