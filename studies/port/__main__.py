"""The port study's command."""

from dataclasses import replace
from itertools import product
from pathlib import Path

import click
import numpy as np

from fairmetrics.files import write_text
from studies.common import hardware, remembered

from . import report
from .behaviour import FIRST, SECOND, Adding, Behaviour, Fading
from .markets import COMPETITION, COSTS, Scenario
from .rounds import Runs, simulate

MARKETS_PER_SEED = 5
MODELS = {"first": FIRST, "second": SECOND}
REPEATED_MARKETS = [
    *(Scenario(competition, costs) for competition, costs in product(("low", "mixed"), COSTS)),
    *(Scenario("high", costs, room) for room, costs in product((0.1, 0.05, 0.03, 0.02), COSTS)),
]
DRAWN_MARKETS = [Scenario("high", "two ranges", room) for room in (0.1, 0.05, 0.03, 0.02)]
SWEPT_MARKET = Scenario("high", "two ranges", 0.03)
SWEEP = {
    "first": FIRST,
    "first, reference 2.5 jobs": replace(FIRST, reference=0.5),
    "first, reference 10 jobs": replace(FIRST, reference=2.0),
    "first, loss aversion 4": replace(FIRST, loss_aversion=4.0),
    "first, sensitivity 4": replace(FIRST, memory=Fading(sensitivity=4.0)),
    "first, with the second's reference": replace(FIRST, reference=SECOND.reference),
    "first, with the second's memory": replace(FIRST, memory=SECOND.memory),
    "second": SECOND,
    "second, loss aversion 1": replace(SECOND, loss_aversion=1.0),
    "second, loss aversion 4": replace(SECOND, loss_aversion=4.0),
    "second, step 0.05": replace(SECOND, memory=Adding(0.05)),
    "second, step 0.2": replace(SECOND, memory=Adding(0.2)),
}


@click.command()
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="runs/port")
@click.option("--seeds", type=click.IntRange(2), default=10, show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=50, show_default=True)
def main(out: Path, seeds: int, rounds: int) -> None:
    """Price fairness in each market, then simulate repeated rounds. Run it again to resume."""

    def repeated(scenario: Scenario, behaviour: Behaviour) -> Runs:
        click.echo(f"{scenario}, {behaviour}", err=True)
        settings = scenario, behaviour, rounds

        def run() -> list[object]:
            return [simulate(*settings, seed).tolist() for seed in range(seeds)]

        return Runs(*np.stack(remembered(out, "rounds", (settings, seeds), run), axis=2))

    prices = {
        scenario: np.array([report.one_round(scenario, s) for s in range(MARKETS_PER_SEED * seeds)])
        for scenario in map(Scenario, *zip(*product(COMPETITION, COSTS, (0.05, 0.1)), strict=True))
    }
    markets = {
        scenario: {name: repeated(scenario, model) for name, model in MODELS.items()}
        for scenario in REPEATED_MARKETS
    }
    rows = {f"{at}: {name}": runs for at, both in markets.items() for name, runs in both.items()}
    behaviours = {name: repeated(SWEPT_MARKET, behaviour) for name, behaviour in SWEEP.items()}
    tables = (
        report.price_table(prices),
        report.rounds_table("Market: model", rows),
        report.rounds_table("Behaviour", behaviours),
        hardware("ortools"),
    )
    write_text(out / "results.md", text := "\n\n".join(tables) + "\n")
    click.echo(text, nl=False)
    report.draw({scenario: markets[scenario] for scenario in DRAWN_MARKETS}, out / "port.png")


if __name__ == "__main__":
    main()
