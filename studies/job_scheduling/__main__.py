"""The job-scheduling study's command."""

from functools import partial
from pathlib import Path
from typing import Any

import click
import torch

from fairmetrics.files import write_text
from studies.common import remembered

from . import report
from .methods import METHODS, PPO_SETTINGS, Budget


def run(folder: Path, seeds: int, budget: Budget) -> report.Results:
    """Train and test every method at every seed. Finished runs are read from `folder`."""
    results: dict[str, list[Any]] = {name: [] for name in METHODS}
    for name, method in METHODS.items():
        # The settings were chosen on seeds 100 to 102.
        for seed in range(seeds):
            settings, job = (method, budget, PPO_SETTINGS), partial(method.run, budget, seed)
            results[name].append(found := remembered(folder, f"{name} {seed}", settings, job))
            utilisation, cv, _ = report.measures(found["utilities"])
            click.echo(f"{name}, seed {seed}: utilisation {utilisation:.3f}, CV {cv:.3f}", err=True)
    return results


@click.command(context_settings={"show_default": True})
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="runs/jobs")
@click.option("--seeds", type=click.IntRange(1), default=5)
@click.option("--copies", type=click.IntRange(1, 1000), default=Budget.copies, help="Grids.")
@click.option("--episodes", type=click.IntRange(1), default=Budget.episodes, help="On each grid.")
@click.option("--episode-steps", type=click.IntRange(1), default=Budget.episode_steps)
def main(out: Path, seeds: int, **budget: int) -> None:
    """Train one shared policy on each kind of reward. Run it again to resume."""
    torch.set_num_threads(1)
    text = report.table(run(out, seeds, Budget(**budget)))
    write_text(out / "results.md", text)
    click.echo(text)


if __name__ == "__main__":
    main()
