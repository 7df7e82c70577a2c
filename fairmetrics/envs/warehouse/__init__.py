"""Human-robot order picking, after Smit et al. (2024): the simulation and dispatching rules."""

from fairmetrics.envs.warehouse.env import SIZES, Size, Warehouse
from fairmetrics.envs.warehouse.features import EFFICIENCY, WORKLOAD
from fairmetrics.envs.warehouse.rules import Rule, column, congestion_aware, nearest, workload_aware

__all__ = [
    "EFFICIENCY",
    "SIZES",
    "WORKLOAD",
    "Rule",
    "Size",
    "Warehouse",
    "column",
    "congestion_aware",
    "nearest",
    "workload_aware",
]
