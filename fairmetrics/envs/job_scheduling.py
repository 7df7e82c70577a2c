"""Jiang and Lu's job scheduling: agents on a grid compete for the one cell that pays."""

import operator
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray
from pettingzoo import ParallelEnv
from pettingzoo.utils.conversions import parallel_to_aec

from fairmetrics.errors import InputError, suggest
from fairmetrics.settings import whole

Floats = NDArray[np.float32]
ByAgent = dict[str, Any]

# What each action adds to an agent's row and column.
MOVES = ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1))
_ACTIONS = "0 (stay), 1 (up), 2 (down), 3 (left) or 4 (right)"
_AROUND = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
_LARGEST_SIZE = 100
_NO_EPISODE = "No episode is under way. Call reset() first."


class JobScheduling(ParallelEnv):  # type: ignore[misc]
    """A PettingZoo parallel environment in which standing on the resource pays 1 a step.

    The resource lies on a random cell off the border. Agents move in order, and a move fails at a
    wall, or into a cell that was occupied when the step began or has been claimed since. Each sees
    their row and column, the offset to the resource, and the occupied cells of the 3×3 around.

    >>> env = parallel_env()
    >>> observations, infos = env.reset(seed=0)
    >>> observations, rewards, *_ = env.step(dict.fromkeys(env.agents, 0))
    >>> observations["agent_0"].shape, len(rewards)
    ((13,), 4)
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "job_scheduling_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": True,
    }

    def __init__(
        self,
        *,
        n_agents: int = 4,
        size: int = 5,
        max_cycles: int = 1000,
        render_mode: str | None = None,
    ) -> None:
        self.size = size = whole(size, "size", 3, _LARGEST_SIZE)
        n = whole(n_agents, "n_agents", 1, size * size)
        self.max_cycles = whole(max_cycles, "max_cycles")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode cannot be {render_mode!r}. Give 'ansi' or 'human'.")
        self.render_mode = render_mode
        self.possible_agents = [f"agent_{place}" for place in range(n)]
        self.agents: list[str] = []
        low = np.array([0, 0, 2 - size, 2 - size] + [0] * 9, dtype=np.float32)
        high = np.array([size - 1, size - 1, size - 2, size - 2] + [1] * 9, dtype=np.float32)
        self.observation_spaces = {agent: spaces.Box(low, high) for agent in self.possible_agents}
        self.action_spaces: ByAgent = {
            agent: spaces.Discrete(len(MOVES)) for agent in self.possible_agents
        }
        self.state_space = spaces.Box(0, size - 1, (2 * n + 2,))
        # Cells are numbered row by row, and one more number stands for everything off the grid.
        self._coordinates = np.indices((size, size)).reshape(2, -1).T
        self._around = self._shifted(_AROUND)
        self._targets: list[list[int]] = self._shifted(MOVES).tolist()
        self._cells: list[int] = []
        # Left to the first reset, so that SuperSuit's pickled copies do not all play one episode.
        self._rng: np.random.Generator | None = None

    def _shifted(self, shifts: Any) -> NDArray[np.int64]:
        """Return the cell that each shift leads to from each cell."""
        reached = self._coordinates[:, None] + shifts
        inside = ((reached >= 0) & (reached < self.size)).all(axis=-1)
        return np.where(inside, reached @ (self.size, 1), self.size**2)

    def observation_space(self, agent: str) -> spaces.Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        """Put the resource on a random cell off the border, and the agents on distinct cells."""
        if seed is not None or self._rng is None:
            self._rng = np.random.default_rng(None if seed is None else whole(seed, "seed", 0))
        self.agents, self._steps = list(self.possible_agents), 0
        resource = self._rng.integers(1, self.size - 1, 2)
        self._resource = int(resource @ (self.size, 1))
        self._cells = self._rng.choice(self.size**2, len(self.agents), replace=False).tolist()
        offsets = resource - self._coordinates
        self._bearings = np.concatenate([self._coordinates, offsets], axis=1, dtype=np.float32)
        return self._observe(), {agent: {} for agent in self.agents}

    def step(self, actions: ByAgent) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """Move the agents in order, and pay the one who then stands on the resource."""
        agents, cells = self.agents, self._cells
        if not agents:
            raise ResetNeeded(_NO_EPISODE)
        closed = {*cells, self.size**2}
        for place, move in enumerate(self._moves(actions)):
            if (target := self._targets[cells[place]][move]) not in closed:
                closed.add(target)
                cells[place] = target
        self._steps += 1
        over = self._steps >= self.max_cycles
        rewards = dict.fromkeys(agents, 0.0)
        if self._resource in cells:
            rewards[agents[cells.index(self._resource)]] = 1.0
        if over:
            self.agents = []
        ended = dict.fromkeys(agents, False), dict.fromkeys(agents, over)
        return self._observe(), rewards, *ended, {agent: {} for agent in agents}

    def _moves(self, actions: ByAgent) -> list[int]:
        """Return the actions in the agents' order. All are checked before anyone moves."""
        if not isinstance(actions, Mapping):
            raise InputError(f"Give the actions as a dictionary by agent, not {actions!r:.60}.")
        if actions.keys() != self.action_spaces.keys():
            for name in actions.keys() - self.action_spaces.keys():
                raise InputError(f"There is no agent {name!r}.{suggest(name, self.agents)}")
            idle = next(agent for agent in self.agents if agent not in actions)
            raise InputError(f"{idle} has no action. Give every agent {_ACTIONS}.")
        moves = []
        for agent in self.agents:
            try:
                move = operator.index(actions[agent])
            except TypeError:
                move = -1
            if not 0 <= move < len(MOVES):
                raise InputError(
                    f"The action of {agent} cannot be {actions[agent]!r:.60}. Give {_ACTIONS}."
                )
            moves.append(move)
        return moves

    def _observe(self) -> ByAgent:
        if self.render_mode == "human":
            self.render()
        cells, occupied = np.array(self._cells), np.zeros(self.size**2 + 1, dtype=np.float32)
        occupied[cells] = 1
        parts = self._bearings.take(cells, 0), occupied.take(self._around.take(cells, 0))
        return dict(zip(self.possible_agents, np.concatenate(parts, axis=1), strict=True))

    def state(self) -> Floats:
        """Return the row and column of each agent, and then of the resource."""
        if not self._cells:
            raise ResetNeeded(_NO_EPISODE)
        return self._coordinates[[*self._cells, self._resource]].astype(np.float32).ravel()

    def render(self) -> str | None:
        """Draw the agents' numbers on the grid, with the resource's cell in brackets."""
        if self.render_mode is None:
            raise InputError("To render, make the environment with render_mode='ansi' or 'human'.")
        if not self._cells:
            raise ResetNeeded(_NO_EPISODE)
        width = len(str(len(self._cells) - 1))
        marks = {cell: str(place) for place, cell in enumerate(self._cells)}
        drawn = [
            ("[{}]" if cell == self._resource else " {} ").format(marks.get(cell, ".").rjust(width))
            for cell in range(self.size**2)
        ]
        text = "\n".join("".join(row).rstrip() for row in np.reshape(drawn, (self.size, -1)))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None


parallel_env = JobScheduling


def env(**options: Any) -> Any:
    """Return the same environment in PettingZoo's turn-based form."""
    return parallel_to_aec(parallel_env(**options))
