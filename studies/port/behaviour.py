"""How a company's outcomes decide whether it comes back. The formulas are not the paper's."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from fairmetrics.optimize.problems.flows import Floats, Integers

FIRST_CHANCE, LEAST_CHANCE = 0.9, 0.02


@dataclass(frozen=True)
class Fading:
    """A memory in which old rounds fade.

    Attributes:
        recency: The weight of the latest round in a company's mood.
        sensitivity: How far mood moves the log-odds of taking part.
    """

    recency: float = 0.3
    sensitivity: float = 2.0

    def after(self, mood: Floats, feeling: Floats) -> Floats:
        return mood + self.recency * (feeling - mood)

    def chance(self, mood: Floats) -> Floats:
        return expit(logit(FIRST_CHANCE) + self.sensitivity * mood)


@dataclass(frozen=True)
class Adding:
    """A memory in which rounds add up: each moves the chance by `step` times the feeling."""

    step: float = 0.1

    def after(self, mood: Floats, feeling: Floats) -> Floats:
        return np.clip(mood + self.step * feeling, LEAST_CHANCE - FIRST_CHANCE, 1 - FIRST_CHANCE)

    def chance(self, mood: Floats) -> Floats:
        return FIRST_CHANCE + mood


@dataclass(frozen=True)
class Behaviour:
    """How companies value a round, by prospect theory, and how they remember it.

    Attributes:
        reference: The jobs that a company expects, as a multiple of an equal share of all jobs.
            With None, it expects the mean of that round's participants.
        memory: How feelings become a mood, and the mood a chance of taking part.
        loss_aversion: How much more a shortfall weighs than a surplus.
        curvature: The power that dampens large surpluses and shortfalls.
    """

    reference: float | None
    memory: Fading | Adding
    loss_aversion: float = 2.25
    curvature: float = 0.88

    def feelings(self, won: Integers, equal_share: float) -> Floats:
        """Value the numbers of jobs that a round's participants won."""
        if self.reference is None and not won.any():
            return np.zeros(len(won))
        expected = won.mean() if self.reference is None else self.reference * equal_share
        surplus = won / expected - 1
        return np.abs(surplus) ** self.curvature * np.where(surplus < 0, -self.loss_aversion, 1.0)


FIRST = Behaviour(1.0, Fading())
# Chosen after seeing that under the first, too few companies leave for any job to go unserved.
SECOND = Behaviour(None, Adding())
