"""What the three wrappers share: their options, the running totals, and what they show of them."""

import math
import warnings
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from fairmetrics.errors import InputError, suggest
from fairmetrics.notions import Notion, notion, population
from fairmetrics.rewards.checks import Floats, Mask, floats
from fairmetrics.rewards.credit import Rule
from fairmetrics.rewards.gains import Roster, Utilities, check_utilities, refuse_wrong_sign
from fairmetrics.rewards.step import RewardFunction
from fairmetrics.rewards.stream import RewardStream
from fairmetrics.rewards.welfare import Groups
from fairmetrics.rewards.wrappers.declared import count_agents, declared_by
from fairmetrics.settings import real, whole

FIGURES = ("mean", "maxmin", "jain", "gini")
_SHARED = (
    "All agents had the same gain at every step of this episode. If they share one team reward, "
    "every policy looks perfectly fair: pass utilities= to say what each agent gets."
)


class Options(TypedDict, total=False):
    """The keywords of every wrapper. `FairReward` describes them."""

    utilities: Utilities
    n: int | None
    cost: bool
    negate: bool
    gamma: float
    offset: ArrayLike
    groups: Groups
    horizon: int | None
    task_weight: float
    fairness_weight: float
    scale: float | None
    observe: bool | Literal["gap", "own"]


class Ledger:
    """A wrapper's checked options and its stream of rewards.

    A Gymnasium `env` supplies what the options leave out.
    """

    def __init__(
        self, spec: str | Notion, options: Options, env: Any = None, credit: str | Rule = "team"
    ) -> None:
        _check_names(options)
        self.utilities = check_utilities(options.get("utilities"), by_agent=env is None)
        reward_space, time_limit = (None, None) if env is None else declared_by(env)
        declared: Any = reward_space if self.utilities is None else None
        self.reward = RewardFunction(
            spec,
            _number_of_agents(options, declared, env),
            cost=options.get("cost", False),
            negate=options.get("negate", False),
            gamma=options.get("gamma", 1.0),
            offset=options.get("offset", 0.0),
            groups=options.get("groups"),
            credit=credit,
            horizon=options.get("horizon"),
            scale=options.get("scale"),
            time_limit=time_limit,
        )
        self.stream, self.horizon = RewardStream.of(self.reward), self.reward.horizon
        self.task_weight = real(options.get("task_weight", 0.0), "task_weight", 0)
        self.fairness_weight = real(options.get("fairness_weight", 1.0), "fairness_weight", 0)
        if not (self.task_weight or self.fairness_weight):
            raise InputError("task_weight and fairness_weight are both 0. Make one positive.")
        self.observe = options.get("observe", True)
        if self.observe not in ((True, False, "gap", "own") if env is None else (True, False)):
            raise InputError(
                f"observe cannot be {self.observe!r}. It is True or False, or 'gap' or 'own' "
                "for ParallelFairReward."
            )
        self.width = len(self.reward.observe(self.stream.state))
        self._sign_unchecked = self.stream.cost
        if self._sign_unchecked and hasattr(declared, "low"):
            refuse_wrong_sign(floats([declared.low, declared.high]), self.stream.sense)
        self.roster = Roster(self.stream.n)
        # Whether the agents' gains have differed in this episode, in each environment of a batch.
        self._differed: Any = False
        self._watches_sharing = self.stream.n > 1
        self._figures = {name: notion(name) for name in FIGURES}
        self._figures[self.stream.notion.spec] = self.stream.notion

    def require_incentive(self) -> None:
        """Refuse a reward that is at its best when nobody gets anything."""
        if not self.task_weight:
            self.stream.notion.require_welfare("a reward without a task_weight")

    def reset(self, rows: Mask | None = None) -> None:
        """Start afresh, in the given rows of a batch."""
        self.stream.reset(rows)
        self._differed = False if rows is None else self._differed & ~rows

    def pay(self, gains: Floats) -> Any:
        """Add a step's gains, and return the fair part of the reward."""
        # Only the first gains that are not all 0 show the sign, since a cost may be refunded.
        if self._sign_unchecked and np.count_nonzero(gains):
            refuse_wrong_sign(gains, self.stream.sense)
            self._sign_unchecked = not np.isfinite(gains).all()
        if gains.ndim == 1:
            self._differed = self._differed or bool((gains != gains[0]).any())
        elif np.count_nonzero(self._differed) < len(gains):
            rows = ~self._differed
            self._differed[rows] = (gains[rows] != gains[rows, :1]).any(axis=-1)
        return self.fairness_weight * self.stream.add(gains)

    def is_over(self) -> Any:
        """Say whether the horizon is reached, in each environment of a batch."""
        return self.stream.state.steps >= (self.horizon or math.inf)

    def features(self) -> list[Floats]:
        """Return what is added to the observation, in pieces."""
        return self.reward.feature_parts(self.stream.state)

    def figures(self, rows: Any) -> dict[str, Floats]:
        """Score the episodes that have ended in these rows. A figure is NaN where undefined."""
        totals = self.stream.totals[rows]
        shared = totals[~np.asarray(self._differed)[rows]]
        if self._watches_sharing and (shared != self.stream.start).any():
            self._watches_sharing = False
            warnings.warn(_SHARED, stacklevel=4)
        scored = population(self.stream.welfare.shares(totals), cost=self.stream.cost)
        return {name: figure.score(scored) for name, figure in self._figures.items()}

    def summary(self) -> dict[str, Any]:
        """Return what `info` gains at the end of a single episode."""
        figures = {name: float(value[0]) for name, value in self.figures(np.newaxis).items()}
        defined = {name: value for name, value in figures.items() if not math.isnan(value)}
        # A logger such as Monitor needs its keys in every episode, so these keep their NaN.
        flat = {f"fairness/{name}": value for name, value in figures.items()}
        return {"fairness": {"totals": self.stream.totals.copy(), **defined}, **flat}


def _check_names(options: Options) -> None:
    known = list(Options.__annotations__)
    for name in options.keys() - set(known):
        raise TypeError(f"There is no option {name!r}.{suggest(name, known)}")


def _number_of_agents(options: Options, reward_space: Any, env: Any) -> int:
    n, groups = options.get("n"), options.get("groups")
    n = None if n is None else whole(n, "n")
    if shape := getattr(reward_space, "shape", None):
        if n not in (None, shape[-1]):
            raise InputError(f"n is {n}, but reward_space has {shape[-1]} entries. Leave n out.")
        return int(shape[-1])
    if n is not None:
        return n
    return count_agents(env, options.get("utilities")) if groups is None else len(groups)
