"""Turn a user's model into a `Program`, and add a notion to it.

The layers above see only the names below. A modelling library is a subclass of `Model`, which
`read_model` picks. cvxpy takes a second to load, so it is imported where it is needed.
"""

from typing import Any

from fairmetrics.notions import Notion
from fairmetrics.optimize.modellers.keyed import in_order
from fairmetrics.optimize.modellers.libraries import library_of
from fairmetrics.optimize.modellers.libraries.base import LibraryModel
from fairmetrics.optimize.modellers.matrices import MatrixModel
from fairmetrics.optimize.modellers.model import NOTHING, Formulation, Model
from fairmetrics.optimize.modellers.whole_form import formulate_whole
from fairmetrics.optimize.solvers.program import Floats, Program

__all__ = [
    "NOTHING",
    "Formulation",
    "MatrixModel",
    "Model",
    "count_served",
    "formulate",
    "read_model",
]


def read_model(
    utilities: Any,
    constraints: Any,
    cost: bool,
    efficiency: Any = None,
    solver: Any = None,
    *,
    per: Any = None,
    sample_weight: Any = None,
) -> Model:
    """Return the model that the arguments of `solve` describe."""
    if library := library_of(constraints):
        model: Model = LibraryModel(library, utilities, cost, efficiency, solver)
    else:
        from fairmetrics.optimize.modellers.cvxpy.adapter import CvxpyModel

        model = CvxpyModel(utilities, constraints, cost, efficiency, solver)
    model.judge(
        in_order(per, utilities, "per"), in_order(sample_weight, utilities, "sample_weight")
    )
    return model


def formulate(model: Model, notion: Notion, **among: Any) -> Formulation:
    """Return the model's program with the notion as its goal."""
    if model.program.is_exact:
        return formulate_whole(model, notion)
    from fairmetrics.optimize.modellers.cvxpy import formulations

    return formulations.formulate(model, notion, **among)


def count_served(model: Model) -> tuple[Program, Floats]:
    """Return the model's program, and the goal that counts the agents who get something."""
    from fairmetrics.optimize.modellers.cvxpy import formulations

    return formulations.count_served(model)
