"""What commands do with a result besides printing it: --require, --plot and --html."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from .command import OUTPUT, F, option
from .rendering.output import note, progress

if TYPE_CHECKING:
    from fairmetrics.comparing import Comparison
    from fairmetrics.scoring import Scores

NOTIONS = "Notions"
CERTAINTY = "How sure it is"


def require_option(command: F) -> F:
    return option(
        "--require",
        multiple=True,
        metavar="LIMIT",
        group=NOTIONS,
        help="Exit with status 1 unless every allocation keeps a limit such as 'jain>=0.9'. "
        "Repeatable.",
    )(command)


def bootstrap_options(command: F) -> F:
    bootstrap = option(
        "--bootstrap",
        type=int,
        metavar="N",
        group=CERTAINTY,
        help="Where the agents are a sample: give 95% intervals from N resamples, such as 2000.",
    )
    seed = option(
        "--seed", type=int, metavar="N", group=CERTAINTY, help="The resamples' seed.  [default: 0]"
    )
    counts = option(
        "--counts/--no-counts",
        default=None,
        group=CERTAINTY,
        help="Whole numbers in --weight count the sampled agents, or are a survey's weights.",
    )
    return bootstrap(seed(counts(command)))


def picture_options(command: F) -> F:
    settings: dict[str, Any] = {"type": click.Path(), "metavar": "FILE", "group": OUTPUT}
    html = option("--html", help="Write a report as one self-contained page.", **settings)
    plot = option("--plot", help="Draw the plots to a .png, .svg or .pdf file.", **settings)
    return plot(html(command))


def check_pictures(plot: str | None, html: str | None, inputs: Sequence[str]) -> None:
    """Refuse a file name that cannot be written, before any work is done."""
    if plot is None and html is None:
        return
    from fairmetrics.files import check_outputs
    from fairmetrics.reports.style import picture_format

    check_outputs([plot, html], inputs)
    if plot is not None:
        picture_format(plot)


def write_pictures(result: Scores | Comparison, plot: str | None, html: str | None) -> None:
    from fairmetrics import reports

    with progress("Drawing"):
        if plot is not None:
            reports.write_plot(result, plot)
        if html is not None:
            reports.write_html(result, html)


def finish(notes: Sequence[str], failures: Sequence[str], required: Sequence[str] = ()) -> None:
    """Print the notes, and say how the requirements fared. A failure exits with status 1."""
    for message in notes:
        note(message)
    for message in failures:
        note(message, "Failed")
    if failures:
        click.get_current_context().exit(1)
    if required:
        note(", ".join(required), "Passed")
