"""Run a policy, and estimate what each agent gets and how fair that is."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from fairmetrics.display import Columns, displayed
from fairmetrics.errors import InputError
from fairmetrics.intervals import CONFIDENCE, estimate
from fairmetrics.notions import Notion
from fairmetrics.rewards.checks import Floats, floats, starting_totals
from fairmetrics.rewards.episode_returns import episode_returns
from fairmetrics.rewards.gains import Utilities, refuse_wrong_sign, wrong_shape
from fairmetrics.rewards.playing.objective import objective
from fairmetrics.rewards.playing.players import player
from fairmetrics.rewards.playing.seeding import seeded
from fairmetrics.rewards.playing.skipping import unskipped
from fairmetrics.rewards.resampling import score_interval
from fairmetrics.rewards.welfare import Groups, Welfare, require_finite
from fairmetrics.rewards.wrappers.kinds import stream_of
from fairmetrics.settings import ABOVE_ZERO, Sense, real, whole
from fairmetrics.text import count, number

if TYPE_CHECKING:
    import pandas as pd

MAX_STEPS = 1_000_000
_WELFARES = {
    "expected_welfare": "expected welfare",
    "welfare_of_expected": "welfare of expected returns",
}
_SHARED = (
    "All agents had the same gain at every step. If they share one team reward, every policy "
    "looks perfectly fair: pass utilities= to say what each agent gets."
)


@displayed
@dataclass(frozen=True, eq=False)
class Evaluation:
    """What was found. Each `_low` and `_high` is an end of a confidence interval."""

    notion: Notion
    returns: Floats
    """Each agent's mean return. Under `negate` these are costs, with the sign flipped."""
    returns_low: Floats
    returns_high: Floats
    expected_welfare: float
    """The mean of each episode's score (ESR), which the reward wrappers optimise."""
    expected_welfare_low: float
    expected_welfare_high: float
    welfare_of_expected: float
    """The score of the mean returns (SER), which the fair learners optimise."""
    welfare_of_expected_low: float
    welfare_of_expected_high: float
    episode_returns: Floats = field(repr=False)
    """One row for each episode, and one column for each agent."""
    negate: bool = field(default=False, repr=False)
    has_offset: bool = field(default=False, repr=False)

    def frame(self, **labels: Any) -> "pd.DataFrame":
        """Return a table for `compare`, with the columns `labels`, episode, agent and return.

        The returns have the sign that the environment pays, as in `FairnessLogger`'s files.
        """
        import pandas as pd

        returns = Sense.of(False, self.negate).apply(self.episode_returns)
        episodes, agents = np.indices(returns.shape).reshape(2, -1)
        columns = {"episode": episodes, "agent": agents, "return": returns.flatten()}
        for name in labels.keys() & columns.keys():
            raise InputError(f"The frame has its own column {name!r}. Give the label another name.")
        return pd.DataFrame(
            {name: [label] * returns.size for name, label in labels.items()} | columns
        )

    def __str__(self) -> str:
        lines = [f"{self.notion.spec} over {count(len(self.episode_returns), 'episode')}"]
        if self.has_offset:
            lines[0] += ". The welfares count the offset, and the returns do not."
        for label, *figures in zip(*self._table().values(), strict=True):
            value, low, high = map(number, figures)
            lines.append(f"{label:<30} {value:>8}  [{low}, {high}]")
        return "\n".join(lines)

    def _facts(self) -> dict[str, Any]:
        facts = {"notion": self.notion.spec, "episodes": len(self.episode_returns)}
        return facts | {name: getattr(self, name) for name in (*_WELFARES, "returns")}

    def _table(self) -> Columns:
        def column(end: str) -> list[float]:
            return [*(getattr(self, x + end) for x in _WELFARES), *getattr(self, f"returns{end}")]

        labels = [*_WELFARES.values(), *(f"return of agent {i}" for i in range(len(self.returns)))]
        return {"": labels, "estimate": column(""), "low": column("_low"), "high": column("_high")}


def evaluate(
    env: Any,
    policy: Any,
    notion: str | Notion | None = None,
    *,
    episodes: int = 100,
    seed: int = 0,
    utilities: Utilities = None,
    cost: bool | None = None,
    negate: bool | None = None,
    gamma: float | None = None,
    offset: ArrayLike | None = None,
    groups: Groups = None,
    horizon: int | None = None,
    deterministic: bool = False,
    confidence: float = CONFIDENCE,
) -> Evaluation:
    """Estimate each agent's return, the expected welfare, and the welfare of the expected returns.

    Args:
        env: A Gymnasium environment, a vector of them (Gymnasium's or Stable-Baselines3's), or a
            PettingZoo parallel one. A fair wrapper supplies the gains, and every setting that is
            left at None.
        policy: A function from an observation to an action, or a model with `predict`, which plays
            with its normaliser, masks and memory. On a vector, it gets the whole batch. For
            PettingZoo, one that all agents share, or a dictionary with one for each.
        notion: What to score by. Default: the wrapper's, or else a fair learner's, or else "ggf".
        episodes: How many to run. Episode k is reset with `seed + k`.
        seed: Also seeds the policy's sampling. The global generators are left as they were.
        horizon: Stop each episode after so many steps.
        deterministic: Ask a model's `predict` for its likeliest action.

    The other options are those of `FairReward`.

    >>> import mo_gymnasium
    >>> result = evaluate(mo_gymnasium.make("fruit-tree-v0"), lambda observation: 0, "maxmin")
    >>> round(result.expected_welfare, 3), result.returns.shape
    (0.267, (6,))
    """
    episodes, seed = whole(episodes, "episodes"), whole(seed, "seed", 0)
    estimate([0, 1]).margin(confidence)  # Refuses a bad level before the episodes are run.
    limit = None if horizon is None else whole(horizon, "horizon")
    if getattr(policy, "__name__", None) == "predict":  # A model's method stands for the model.
        policy = getattr(policy, "__self__", policy)
    with ExitStack() as undo:
        play, copies, spaces, watch = player(env, policy, deterministic, utilities, undo)
        stream = stream_of(env)
        given = {"cost": cost, "negate": negate, "gamma": gamma, "offset": offset, "groups": groups}
        settings = objective(stream, policy, notion=notion, **given)
        discount = real(settings.pop("gamma"), "gamma", ABOVE_ZERO, 1)
        models = policy.values() if isinstance(policy, Mapping) else [policy]
        spaces += [getattr(model, "action_space", None) for model in models]
        undo.enter_context(seeded(seed, spaces))
        source = stream if utilities is None else None
        rounds = (
            _add_up(unskipped(play(seed + k, min(copies, episodes - k)), source), discount, limit)
            for k in range(0, episodes, copies)
        )
        # One round shows how many agents there are. The settings are checked before the rest run.
        first = next(rounds)
        agents, sense = first[0].shape[1], Sense.of(settings["cost"], settings["negate"])
        Welfare(settings["notion"], agents, sense.cost, settings["groups"])
        starting_totals(settings["offset"], agents)
        totals, differed = zip(first, *rounds, strict=True)
    watch.warn()
    returns = floats([row for rows in totals for row in rows], "The returns")
    # A wrapper that supplies the gains warns by itself.
    if not (source or any(differed)) and returns.shape[1] > 1 and returns.any():
        warnings.warn(_SHARED, stacklevel=2)
    return summarise(returns, **settings, confidence=confidence, seed=seed)


def summarise(
    returns: Any,
    notion: str | Notion = "ggf",
    *,
    cost: bool = False,
    negate: bool = False,
    offset: ArrayLike = 0.0,
    groups: Groups = None,
    confidence: float = CONFIDENCE,
    seed: int = 0,
) -> Evaluation:
    """Give what `evaluate` gives, for returns that you already have.

    Args:
        returns: An array, tensor or data frame, with a row for each episode and a column for each
            agent. Or one run's table with the columns episode, agent and return.
        seed: Seeds the bootstrap.

    The other options are those of `FairReward`.

    >>> result = summarise([[10, 0], [0, 10]], "maxmin")
    >>> result.expected_welfare, result.welfare_of_expected
    (0.0, 5.0)
    """
    returns, seed = episode_returns(returns), whole(seed, "seed", 0)
    sense, agents = Sense.of(cost, negate), returns.shape[1]
    welfare, start = Welfare(notion, agents, sense.cost, groups), starting_totals(offset, agents)
    refuse_wrong_sign(returns, sense)
    returns = sense.apply(returns)
    shares = welfare.shares(start + returns)
    each, scores = estimate(returns), estimate(welfare.notion(shares, cost=welfare.cost))
    (low, high), (least, most) = each.interval(confidence), scores.interval(confidence)
    return Evaluation(
        welfare.notion,
        each.mean,
        low,
        high,
        float(scores.mean),
        float(least),
        float(most),
        *score_interval(welfare.notion, welfare.cost, shares, confidence, seed),
        episode_returns=returns,
        negate=sense.negate,
        has_offset=bool(np.any(start)),
    )


def _add_up(steps: Iterator[Floats], gamma: float, horizon: int | None) -> tuple[Floats, bool]:
    """Return a round's discounted totals, and whether the agents' gains ever differed."""
    total, differed = np.zeros(0), False
    for step, gains in enumerate(islice(steps, horizon or MAX_STEPS)):
        if gains.ndim != 2:
            raise InputError(
                f"A step gave gains of shape {gains.shape[1:]}, not one for each agent. "
                "Pass utilities= if the gains are not in the environment's reward."
            )
        if step and gains.shape != total.shape:
            raise wrong_shape(gains[0], total.shape[1:])
        total = total + gamma**step * gains if step else gains
        differed = differed or bool((gains != gains[:, :1]).any())
    if horizon is None and next(steps, None) is not None:
        raise InputError(f"An episode ran past {MAX_STEPS:,} steps. Pass horizon= to end it.")
    require_finite(total)
    return total, differed
