"""The simulators. Importing registers those with a vector reward, in MO-Gymnasium's conventions.

`job_scheduling` is a PettingZoo environment, and is imported by name.
"""

import gymnasium

# Gymnasium's passive checker warns about every reward that is not a single number.
gymnasium.register(
    "fairmetrics/Traffic-v0",
    entry_point="fairmetrics.envs.traffic:Traffic",
    vector_entry_point="fairmetrics.envs.traffic:TrafficVector",
    disable_env_checker=True,
)
gymnasium.register(
    "fairmetrics/Warehouse-v0",
    entry_point="fairmetrics.envs.warehouse:Warehouse",
    disable_env_checker=True,
)
