"""The warehouse study's command."""

import multiprocessing
from pathlib import Path

import click
import torch

from .contest import prepare, run
from .training import Budget, tuned_rule


@click.command()
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="runs/warehouse")
@click.option("--seeds", type=click.IntRange(1), default=3, show_default=True, help="To train.")
def main(out: Path, seeds: int) -> None:
    """Compare learned fronts of pick rate and workload with tuned rules. Run it again to resume."""
    torch.set_num_threads(1)
    click.echo(f"The tuned rule: {tuned_rule(Budget(), out)}", err=True)
    jobs = [(out, seed) for seed in [*range(seeds), None]]
    with multiprocessing.get_context("spawn").Pool() as pool:
        pool.starmap(prepare, jobs, chunksize=1)
    click.echo(run(Budget(), out, seeds), nl=False)


if __name__ == "__main__":
    main()
