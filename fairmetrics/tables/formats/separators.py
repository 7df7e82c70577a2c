"""Tell which character separates the fields of a text table."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from fairmetrics.errors import InputError
from fairmetrics.tables.parsing.headers import Row, has_content, usual_width
from fairmetrics.tables.parsing.spelling import PADDING, is_number

SPACES, ALIGNED = " ", "  "
ONE_COLUMN = "\x1f"  # A separator that leaves each line whole.
NAMES = {
    "\t": "tab-separated",
    ";": "semicolon-separated",
    "|": "bar-separated",
    ",": "comma-separated",
    SPACES: "space-separated",
    ALIGNED: "aligned columns",
    ONE_COLUMN: "one column",
}
_PEEK, _TITLES = 10_000, 20
_DASHES = re.compile(r" *-{3,}( +-+)+ *")
_GAP = re.compile(rb"[ \t]{2,}")
_LOG_LINE = re.compile(r"(.{0,40}[ \[])?(DEBUG|INFO|WARN|WARNING|ERROR)[\]: ]")
_PUNCTUATION = re.compile(r"[,;|]")


def split_rows(lines: Sequence[str], sep: str) -> tuple[list[Row], list[int]]:
    """Return the stripped fields of each row, and the line on which it starts."""
    if sep in (SPACES, ALIGNED):
        lines, sep = [tabbed(line.encode(), sep).decode() for line in lines], "\t"
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    rows, starts = [], [1]
    try:
        for row in reader:
            rows.append([cell.strip(PADDING) for cell in row])
            starts.append(reader.line_num + 1)
    except csv.Error:  # A field of over 128 KiB, so this is hardly the separator.
        pass
    return rows, starts


def tabbed(text: bytes, sep: str) -> bytes:
    """Turn the gaps between columns into single tabs, except inside quotes."""
    parts = text.split(b'"')
    outside = b'"'.join(parts[::2])
    if sep == ALIGNED:
        outside = _GAP.sub(b"\t", outside)
    else:
        outside = outside.replace(b" ", b"\t")
        while b"\t\t" in outside:
            outside = outside.replace(b"\t\t", b"\t")
    for end in (b"\n", b"\r") if b"\r" in outside else (b"\n",):
        outside = outside.replace(end + b"\t", end).replace(b"\t" + end, end)
    parts[::2] = outside.strip(b"\t").split(b'"')
    return b'"'.join(parts)


def by_position(data: bytes) -> bytes | None:
    """Put tabs between lined-up columns if some cells are blank or hold spaces, as sacct's do.

    Splitting such rows at their spaces would move cells into the wrong columns.
    """
    if b"  " not in data[:_PEEK] or b"\t" in data or b'"' in data:
        return None
    lines = data.decode().replace("\r\n", "\n").split("\n")
    if cut := _by_rule(lines):
        return cut
    rows = [line for line in lines if line.strip() and not line.startswith("#")]
    if len({len(row.split()) for row in rows}) < 2:
        return None
    if len(rows) * max(map(len, rows)) > 4 * len(data):  # Lines so uneven are not lined up.
        return None
    inked = np.array(rows).view(np.uint32).reshape(len(rows), -1) > ord(" ")
    starts = np.flatnonzero(np.diff(inked.any(axis=0).astype(int), prepend=0) == 1)
    # A stretch with no name above it goes on from the column before.
    cuts = starts[np.logical_or.reduceat(inked[0], starts)].tolist()
    if len(cuts) < 2 or cuts[0] != starts[0] or len(cuts) != len(rows[0].split()):
        return None
    if not np.logical_or.reduceat(inked[1:].any(axis=0), cuts).all():  # A name of two words.
        return None
    spans = [slice(*ends) for ends in pairwise([*cuts, None])]

    def cells(line: str) -> list[str]:
        if not line.strip() or line.startswith("#"):
            return [line]
        whole = len(words := line.split()) == len(spans)
        by_place = [line[span].strip() for span in spans]
        return words if whole and not by_place[-1] else by_place

    return "\n".join("\t".join(cells(line)) for line in lines).encode()


def _by_rule(lines: list[str]) -> bytes | None:
    """Cut the columns where a line of dashes below the header shows them, as Slurm's tools do."""
    at = next((i for i, line in enumerate(lines[:_TITLES]) if _DASHES.fullmatch(line)), 0)
    if not at or any(map(is_number, lines[at - 1].split())):  # It may stand above a total.
        return None
    cuts = [0, *(gap.start() + 1 for gap in re.finditer(r"(?<=-) +-", lines[at]))]
    table = [lines[at - 1], "", *lines[at + 1 :]]
    if any(line[cut - 1 : cut].strip() for line in table for cut in cuts[1:]):
        return None
    spans = [slice(*ends) for ends in pairwise([*cuts, None])]
    rows = ("\t".join(line[span].strip() for span in spans) if line else "" for line in table)
    return "\n".join([*lines[: at - 1], *rows]).encode()


def find_separator(lines: Sequence[str], name: str, decimal: str | None) -> str:
    """Return the separator under which most lines are rows of one table."""
    text = "".join(lines)
    fits = {sep: _fit(lines, sep) for sep in NAMES if sep[0] in text or sep == SPACES}
    if decimal == "," and "," in fits and fits[SPACES][0] >= fits[","][0]:
        del fits[","]
    best = max(fits, key=fits.__getitem__)
    # The lines within a quoted cell may outnumber the rows, as those of a NumPy array do.
    for sep in ",;" if best in (SPACES, ALIGNED) else "":
        if f'{sep}"' in text and 1 < fits[sep][0] >= len(_content(lines, sep)) - 1:
            return sep
    if best in ",;" and _is_lined_up(lines, best):
        return SPACES
    if best == "," and decimal is None and fits[SPACES] >= fits[","]:
        rows = _content(lines, SPACES)
        # "Agent 1,5" above "Agent 2,7" is no agent with two values.
        if usual_width(rows) > 1 and (len(rows) == 1 or len({row[0] for row in rows}) > 1):
            raise InputError.about(
                name,
                "has no header, and its commas may separate columns or mark decimals. "
                "Say which with --sep , or --decimal ,",
            )
    if not fits[best][0] or (best == SPACES and _is_one_column(_content(lines, SPACES))):
        return ONE_COLUMN
    return best


def _is_lined_up(lines: Sequence[str], sep: str) -> bool:
    """Say whether `sep` is only inside the cells of padded columns, as in squeue's node lists."""
    names, *rows = [line.strip() for line in lines if has_content([line.strip()])] or [""]
    padded = all("  " in line and len(line.split()) > 2 for line in (names, *rows))
    return padded and sep not in names and not any(map(is_number, names.split()))


def is_free_text(lines: Sequence[str]) -> bool:
    """Say whether lines are a log or prose: sentences that no separator puts into columns."""
    lines = [line for line in lines if has_content([line.strip()])]
    words = [len(line.split()) for line in lines]
    if len(lines) < 3 or sorted(words)[len(words) // 2] < 4:
        return False
    if 2 * sum(bool(_LOG_LINE.match(line)) for line in lines) > len(lines):
        return True
    counts = (Counter(line.count(sep) for line in lines).most_common(1)[0] for sep in "\t;|,")
    if any(gaps and 2 * times > len(lines) for gaps, times in counts):
        return False
    return len(set(words)) > 2 and 3 * max(Counter(words).values()) < 2 * len(lines)


def _is_one_column(rows: list[Row]) -> bool:
    """Say whether rows split at spaces hold one field each, or a number and one shared unit."""
    data = [row for row in rows if any(map(is_number, row))]
    units = {" ".join(row[1:]) for row in data}
    with_unit = len(data) > 1 and len(units) == 1 and not any(map(is_number, units))
    return usual_width(rows) == 1 or (with_unit and all(is_number(" ".join(row)) for row in data))


def _content(lines: Sequence[str], sep: str) -> list[Row]:
    return [row for row in split_rows(lines, sep)[0] if has_content(row, sep in (SPACES, ALIGNED))]


def _fit(lines: Sequence[str], sep: str) -> tuple[int, int]:
    """Count the rows that fit one table under a separator, and those of them with a number."""
    rows = _content(lines, sep)
    width = usual_width(rows)
    fitting = [row for row in rows if len(row) == width]
    numeric = [row for row in fitting if any(map(is_number, row))]
    if sep not in (SPACES, ALIGNED):
        return (len(fitting), len(numeric)) if width > 1 else (0, 0)
    # Any line of prose has spaces, so they count only where they set numbers apart.
    clean = [row for row in numeric if not any(map(_holds_separator, row))]
    if not clean:
        return (int(width > 1 and len(fitting) == len(rows) > 1), 0)
    above = rows[: rows.index(clean[0])][-1:]
    headed = any(len(row) == width and not any(map(_holds_separator, row)) for row in above)
    return len(clean) + headed, len(clean)


def _holds_separator(cell: str) -> bool:
    return bool(_PUNCTUATION.search(cell)) and not is_number(cell)
