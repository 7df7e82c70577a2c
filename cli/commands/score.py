"""`fairmetrics score`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from .. import results
from ..arrow_startup import load_arrow_without_pandas
from ..command import Command, format_option, notion_option, option
from ..rendering.output import reading
from ..table_options import table_options

if TYPE_CHECKING:
    from fairmetrics.tables import TableOptions


@click.command(
    cls=Command,
    examples=[
        "# Three agents who got 3, 1 and 4",
        "fairmetrics score --values 3,1,4",
        "# One allocation for each scheduler and seed",
        "fairmetrics score examples/flows.csv --by scheduler --by seed -m jain",
        "# Chosen notions, and a gate for CI",
        "fairmetrics score --values 9,10,11 -m gini --require 'jain>=0.9'",
    ],
)
@click.argument("files", metavar="FILE...", nargs=-1, type=click.Path(readable=False))
@notion_option(
    "metrics",
    multiple=True,
    group=results.NOTIONS,
    help="A notion, such as gini, ggf:0.9 or alpha:2. Repeatable. The default is twelve of them.",
)
@results.require_option
@option("--values", metavar="X,Y,...", group="What to score", help="Numbers, in place of a file.")
@table_options()
@option(
    "--decompose",
    metavar="COL",
    group="Where it comes from",
    help="Split gini, variance, theil and ge into the parts between and within COL's groups.",
)
@results.bootstrap_options
@format_option
@results.picture_options
def score(
    files: tuple[str, ...],
    metrics: tuple[str, ...],
    require: tuple[str, ...],
    values: str | None,
    options: TableOptions,
    decompose: str | None,
    bootstrap: int | None,
    seed: int | None,
    counts: bool | None,
    output_format: str,
    plot: str | None,
    html: str | None,
) -> None:
    """Score how fair allocations are.

    FILE is CSV, JSON, XML, Excel, Parquet or .npy, and - is standard input. A file of names and
    numbers needs no options. If a file could be read in two ways, the command stops and names the
    option that settles it.
    """
    if bool(files) == (values is not None):
        raise click.UsageError("Give either a FILE or --values, such as --values 3,1,4.")
    results.check_pictures(plot, html, files)
    load_arrow_without_pandas()

    from fairmetrics.bootstrap import Bootstrap
    from fairmetrics.scoring import note_averaged_episodes, score_allocations
    from fairmetrics.tables import read_allocations, typed_allocation

    from ..views.scores import show_scores

    resampling = Bootstrap.of(bootstrap, seed, counts)
    claimed = [] if decompose is None else [decompose]
    with reading() as advance:
        if values is None:
            allocations = read_allocations(list(files), options, claimed=claimed, progress=advance)
        else:
            allocations = typed_allocation(values.split(","), options)
        note_averaged_episodes(allocations, options)
        for_people = output_format == "table" or html is not None
        scores = score_allocations(
            allocations, metrics, require, advance, with_efficiency=for_people
        )
        scores = scores.decomposed(decompose).resampled(resampling, advance)
    results.write_pictures(scores, plot, html)
    notes = show_scores(scores, output_format)
    results.finish(notes, scores.failures, require)
