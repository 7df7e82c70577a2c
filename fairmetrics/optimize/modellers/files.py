"""A linear model in an MPS or LP file, as JuMP, AMPL and GAMS write them."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

import numpy as np
from scipy import sparse

from fairmetrics.errors import InputError, Place, suggest
from fairmetrics.files import FilePath
from fairmetrics.optimize.modellers.matrices import MatrixModel
from fairmetrics.optimize.solvers.highs import ModelFile, read_file
from fairmetrics.tables.formats.sources import decode, display_name, read_bytes
from fairmetrics.text import listing

_MPS = re.compile(r"^(ROWS|COLUMNS|ENDATA)\s*$", re.MULTILINE | re.IGNORECASE)
# HiGHS misses these: PuLP's comment, and a direction in full on the section's own line.
_MAXIMISES = re.compile(r"\A\*SENSE:Maximize|^OBJSENSE[ \t]+MAX", re.MULTILINE | re.IGNORECASE)
# HiGHS reads neither Gurobi's names such as x[1,2] nor JuMP's rows with two limits in an LP file.
_INDEX, _BRACKETS = re.compile(r"(?<=[\w\]])\[([^\s\[\]^*]*)\]"), ("{|", "|}")
_NUMBER = r"[-+]?(?:[\d.]+(?:[eE][-+]?\d+)?|[iI]nf\w*)"
_RANGE = re.compile(rf"^(\s*[^\s:\\]+\s*:)\s*({_NUMBER})\s*<=([^<>=]+)(<=\s*{_NUMBER})\s*$")

# HiGHS reads on past what it cannot place, which would solve another model. It says "ignored" of
# an integer's bound that it takes for a fraction too, such as Pyomo's 10E20, but keeps that.
_FAULT = re.compile(r"^ERROR|^(?!.*BOUNDS section.* 0 duplicate).*ignor|same name")


class FileModel(MatrixModel):
    """The variables that match a glob are the agents' values, and the objective is efficiency.

    Attributes:
        names: Every variable's name.
        agents: The names that match.
    """

    def __init__(self, path: FilePath, globs: Sequence[str], cost: bool) -> None:
        name, data = display_name(path), read_bytes(path)
        try:
            text = decode(data, name)
        except InputError:
            raise InputError.about(name, "is not text. Save it as MPS or LP, in UTF-8.") from None
        text = re.sub(r"\r\n?", "\n", text)
        found = _read_mps(text, name) if _MPS.search(text) else _read_lp(text, name)
        self.names, chosen = found.names, _matching(found.names, globs, name)
        self.agents = [self.names[column] for column in chosen]
        size, objective = len(self.names), (np.array(found.objective), found.maximised)
        super().__init__(
            sparse.eye_array(size, format="csr")[chosen],
            sparse.csc_array(found.matrix, (len(found.limits[0]), size)),
            limits=found.limits,
            bounds=found.bounds,
            integer=found.integer,
            cost=cost,
            objective=objective if any(found.objective[1:]) else None,
        )


def _read_mps(text: str, name: str) -> ModelFile:
    found = _parsed(text, "MPS", name, range(1, 2 + text.count("\n")))
    # HiGHS makes a new variable of a mistyped name in a bound, and the real one goes without.
    before = re.split(r"(?im)^BOUNDS\s*$", text)[0]
    words = set(before.split())
    if unknown := [each for each in found.names if each not in words and f" {each} " not in before]:
        raise InputError.about(
            name, f"bounds {unknown[0]!r:.60}, which is not among its COLUMNS. Correct the name."
        )
    return found._replace(maximised=found.maximised or bool(_MAXIMISES.search(text)))


def _read_lp(text: str, name: str) -> ModelFile:
    opening, closing = _BRACKETS
    lines = [
        (number, part)
        for number, line in enumerate(_INDEX.sub(rf"{opening}\1{closing}", text).split("\n"), 1)
        for part in _RANGE.sub(r"\1\3\4\n\3>= \2", line).split("\n")
    ]
    found = _parsed("\n".join(part for _, part in lines), "LP", name, [n for n, _ in lines])
    return found._replace(names=list(map(_with_brackets, found.names)))


def _with_brackets(text: str) -> str:
    return text.replace(_BRACKETS[0], "[").replace(_BRACKETS[1], "]")


def _parsed(text: str, kind: str, name: str, numbers: Sequence[int]) -> ModelFile:
    """`numbers` holds the line of the user's file that each line of the text came from."""
    found, complaints = read_file(text, kind.lower())
    faults = [each for each in complaints if _FAULT.search(each)]
    if found is None or faults:
        fault = re.sub(r"^\w+:\s*", "", (faults or complaints or ["a parse error"])[0])
        line, advice = re.search(r"--> .*:(\d+):\d+", fault), re.search(r"help: (.*)", fault)
        cause = re.sub(r"(: | is )ignored", "", _with_brackets(fault).splitlines()[0]).rstrip(".")
        raise InputError.about(
            Place(name, numbers[min(int(line[1]), len(numbers)) - 1] if line else None),
            f"cannot be read as an {kind} file: {cause:.200}. "
            + (f"Hint: {advice[1]}." if advice else "Correct it, or export the model again."),
        )
    if not found.names:
        raise InputError.about(name, "holds no variables. Give a model in the MPS or LP format.")
    if not found.is_linear:
        raise InputError.about(
            name,
            "has quadratic terms or semi-continuous variables. Restate them with linear rows and "
            "binary variables.",
        )
    return found


def _matching(names: list[str], globs: Sequence[str], file: str) -> list[int]:
    chosen = set()
    for glob in globs:
        # Brackets stand for themselves, since names such as load[3] hold them.
        pattern = glob.replace("[", "[[]")
        if not (found := {i for i, name in enumerate(names) if fnmatchcase(name, pattern)}):
            stems = {re.sub(r"[\d_(\[].*", "*", name, count=1) for name in names}
            raise InputError(
                f"No variable of {file} matches {glob!r:.60}.{suggest(glob, stems)} "
                f"Its variables are {listing(names, 8)}."
            )
        chosen |= found
    return sorted(chosen)
