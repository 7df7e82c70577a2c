"""The repeated market, and what fair matching gains in it."""

from typing import NamedTuple

import numpy as np

from fairmetrics.intervals import estimate
from fairmetrics.optimize.problems.flows import Floats
from fairmetrics.optimize.problems.matching import Market

from .behaviour import Behaviour
from .markets import Scenario, among, loads

RULES = {"fair": Market.fair, "myopic": Market.myopic}


class Runs(NamedTuple):
    """Arrays of rules by seeds by rounds. `trucks` counts the jobs that participants can take."""

    participants: Floats
    trucks: Floats
    jobs: Floats
    costs: Floats

    def gain(self, job_value: float) -> Floats:
        """Return each seed's gain in welfare from fair matching over all rounds, in percent."""
        # Neither rule nor any company heeds the value of a job, so one run serves for all values.
        fair, myopic = (job_value * self.jobs - self.costs).sum(axis=-1)
        return np.asarray(100 * (fair / myopic - 1))

    def break_even(self) -> tuple[float, float, float] | None:
        """Return the job value above which fair matching pays, and Fieller's interval for it.

        There is none unless fair matching allocates significantly more jobs.
        """
        jobs, costs = ((fair - myopic).sum(axis=-1) for fair, myopic in (self.jobs, self.costs))
        if not estimate(jobs).interval()[0] > 0:
            return None
        # The ends are the values v at which the t interval of v * jobs - costs touches zero.
        t = estimate(jobs)._replace(error=1.0).margin()
        means = np.array([jobs.mean(), costs.mean()])
        (a, b), (_, c) = np.outer(means, means) - t**2 * np.cov(jobs, costs) / len(jobs)
        half = np.sqrt(max(b**2 - a * c, 0))
        return means[1] / means[0], (b - half) / a, (b + half) / a


def simulate(scenario: Scenario, behaviour: Behaviour, rounds: int, seed: int) -> Floats:
    """Return the fields of `Runs` by rules by rounds. Both rules face the same draws."""
    rng, memory = np.random.default_rng(seed), behaviour.memory
    companies = scenario.draw_companies(rng)
    moods = np.zeros((len(RULES), scenario.companies))
    history = np.zeros((len(Runs._fields), len(RULES), rounds))
    for now in range(rounds):
        everyone, luck = scenario.draw_market(companies, rng), rng.random(scenario.companies)
        for rule, (match, mood) in enumerate(zip(RULES.values(), moods, strict=True)):
            present = luck < memory.chance(mood)
            market = among(everyone, present)
            winners = match(market)
            won = loads(market, winners)[present]
            feelings = behaviour.feelings(won, scenario.jobs / scenario.companies)
            mood[present] = memory.after(mood[present], feelings)
            trucks = market.capacities[present[market.owners]].sum()
            history[:, rule, now] = present.sum(), trucks, len(winners), market.costs[winners].sum()
    return history
