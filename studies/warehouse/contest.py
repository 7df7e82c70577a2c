"""The contest between the rules and the learned policies."""

import time
from functools import partial
from pathlib import Path

import click
import torch

from fairmetrics import learn
from fairmetrics.envs.warehouse import Rule, congestion_aware, nearest, workload_aware
from fairmetrics.files import write_text
from studies.common import hardware, markdown_table

from . import report
from .training import Budget, train, tuned_linear, tuned_rule
from .trials import Dispatcher, run_shifts
from .tuning import linear

STRENGTHS, EVEN_STRENGTH = (0, 0.0005, 0.002, 0.004, 0.006, 0.012, 0.03), 0.006
# A seed's even policy is its fastest with this much less standard deviation than its fastest.
CUT = 0.85


def rule_fronts(budget: Budget, folder: Path) -> dict[str, dict[str, Rule]]:
    families = {
        "rule": partial(congestion_aware, **tuned_rule(budget, folder)),
        "linear": partial(linear, weights=tuned_linear(budget, folder)),
    }
    return {
        name: {f"{name}, strength {strength}": make(strength) for strength in STRENGTHS}
        for name, make in families.items()
    }


def named(front: learn.Front, seed: int) -> dict[str, Dispatcher]:
    return {
        f"seed {seed}, price {policy.weights[1] / policy.weights[0]:g}"
        + ("" if policy.steps else ", untrained"): policy
        for policy in front
    }


def even_policy(stds: list[float]) -> int:
    """Return the first place that makes the cut, or else the fairest. The fastest comes first."""
    enough = max((1 - CUT) * stds[0], min(stds))
    return next(place for place, std in enumerate(stds) if std <= enough)


def try_out(
    dispatchers: dict[str, Dispatcher], budget: Budget, folder: Path, size: str = "S"
) -> report.Results:
    return {
        name: run_shifts(folder / "episodes", name, dispatcher, budget, size)
        for name, dispatcher in dispatchers.items()
    }


def run(budget: Budget, folder: Path, seeds: int) -> str:
    """Tune, train and test. Write the files of the report, and return its text."""
    rules, learned = rule_fronts(budget, folder), {}
    even = [f"{name}, strength {EVEN_STRENGTH}" for name in rules]
    for seed in range(seeds):
        front = train(budget, folder, seed)
        policies = learned[f"seed {seed}"] = named(front, seed)
        even.append(list(policies)[even_policy(list(-front.returns[:, 1]))])
    every: dict[str, Dispatcher] = {"nearest": nearest, "workload aware": workload_aware()}
    for dispatchers in (rules | learned).values():
        every |= dispatchers
    results = try_out(every, budget, folder)
    of_rules, of_seeds = (
        {name: {one: results[one] for one in front} for name, front in fronts.items()}
        for fronts in (rules, learned)
    )
    fastest = [next(iter(front)) for front in (*rules.values(), learned["seed 0"])]
    travelling = {name: every[name] for name in ["nearest", *fastest, *even[: len(fastest)]]}
    slower = [name for front in learned.values() for name in list(front)[1:]]
    rule = tuned_rule(budget, folder)
    sections = [
        report.table(results),
        report.hypervolumes(of_rules, of_seeds),
        report.trade_offs(results, even[: len(rules)] + slower, even),
        "Size M",
        report.table(try_out(travelling, budget, folder, "M")),
        markdown_table(
            ["Term", "Rule", "Linear"],
            [(term, rule.get(term, ""), w) for term, w in tuned_linear(budget, folder).items()],
        ),
        hardware("torch", "stable-baselines3", "sb3-contrib"),
    ]
    report.write_workloads(results, folder / "workloads.csv")
    report.draw(of_rules, of_seeds, folder / "warehouse.png")
    text = "\n\n".join(sections) + "\n"
    write_text(folder / "results.md", text)
    return text


def prepare(folder: Path, seed: int | None) -> None:
    """Train and test one seed, or else test the rules, so that `run` finds the work done."""
    torch.set_num_threads(1)
    budget, start = Budget(), time.process_time()
    if seed is None:
        for rules in rule_fronts(budget, folder).values():
            try_out(rules, budget, folder)
    else:
        try_out(named(train(budget, folder, seed), seed), budget, folder)
    work = "The rules" if seed is None else f"Seed {seed}"
    click.echo(f"{work}: {(time.process_time() - start) / 60:.0f} processor minutes", err=True)
