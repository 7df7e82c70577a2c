"""The same small models in each modelling library, behind one interface."""

import cvxpy as cp
import numpy as np
import pulp
import pyomo.environ as pyo
from ortools.sat.python import cp_model

from fairmetrics import optimize


class Modeller:
    total = staticmethod(sum)

    def shared_out(self, values, constants=0):
        """Give each item to one agent, and return the agents' utilities."""
        agents, items = values.shape
        self.held = [[self.variable(0, 1) for _ in range(items)] for _ in range(agents)]
        for item in range(items):
            self.require(sum(row[item] for row in self.held) == 1)
        return [
            self.worth(row, agent) + constant
            for agent, (row, constant) in enumerate(
                zip(values, np.broadcast_to(constants, agents).tolist(), strict=True)
            )
        ]

    def worth(self, row, agent):
        return sum(v * x for v, x in zip(row.tolist(), self.held[agent], strict=True))

    def expression(self, spec, utilities, cost=False):
        return optimize.expression(spec, utilities, self.model, cost=cost)

    def limit(self, spec, utilities, cost=False):
        optimize.limit(spec, utilities, self.model, cost=cost)


class Cvxpy(Modeller):
    solver = "HIGHS"

    def __init__(self):
        self.model = []

    def variable(self, least, most, whole=True):
        return cp.Variable(integer=whole, bounds=[least, most])

    def vector(self, size):
        return cp.Variable(size, bounds=[0, 100])

    def require(self, row):
        self.model.append(row)

    def expression(self, spec, utilities, cost=False):
        return optimize.objective(spec, utilities, cost=cost, solver=self.solver).expr

    def limit(self, spec, utilities, cost=False):
        self.require(optimize.constraint(spec, utilities, cost=cost, solver=self.solver))

    def best(self, goal, sign, seconds=1e9):
        problem = cp.Problem(cp.Maximize(sign * goal), self.model)
        problem.solve("HIGHS", mip_rel_gap=0, time_limit=seconds)
        return sign * problem.value if problem.status == cp.OPTIMAL else None

    def text(self):
        return list(map(str, self.model))


class CpSat(Modeller):
    def __init__(self):
        self.model = cp_model.CpModel()

    def variable(self, least, most, whole=True):
        return self.model.new_int_var(least, most, "")

    def require(self, row):
        self.model.add(row)

    def aim(self, goal, sign):
        (self.model.maximize if sign > 0 else self.model.minimize)(goal)

    def best(self, goal, sign, seconds=1e9):
        self.aim(goal, sign)
        solver = cp_model.CpSolver()
        solver.parameters.max_time_in_seconds = seconds
        return solver.objective_value if solver.solve(self.model) == cp_model.OPTIMAL else None

    def text(self):
        return str(self.model.proto)


class Pulp(Modeller):
    total = staticmethod(pulp.lpSum)

    def __init__(self):
        self.model, self._count = pulp.LpProblem("model"), 0

    def variable(self, least, most, whole=True):
        self._count += 1
        kind = "Integer" if whole else "Continuous"
        return self.model.add_variable(f"x{self._count}", least, most, kind)

    def require(self, row):
        self.model += row

    def aim(self, goal, sign):
        self.model.sense = -sign
        self.model.setObjective(goal)

    def best(self, goal, sign, seconds=1e9):
        self.aim(goal, sign)
        outcome = self.model.solve(pulp.HiGHS(msg=False, gapRel=0, timeLimit=seconds))
        status = self.model.sol_status if isinstance(outcome, int) else outcome.status
        return pulp.value(goal) if status == 1 else None

    def text(self):
        return repr(self.model)


class Pyomo(Modeller):
    def __init__(self):
        self.model = pyo.ConcreteModel()
        self.model.x, self.model.rows = pyo.VarList(), pyo.ConstraintList()

    def variable(self, least, most, whole=True):
        variable = self.model.x.add()
        variable.domain, variable.bounds = pyo.Integers if whole else pyo.Reals, (least, most)
        return variable

    def require(self, row):
        self.model.rows.add(row)

    def aim(self, goal, sign):
        self.model.goal = pyo.Objective(expr=goal, sense=-sign)

    def best(self, goal, sign, seconds=1e9):
        self.aim(goal, sign)
        solver = pyo.SolverFactory("highs")
        options = {"mip_rel_gap": 0, "time_limit": seconds}
        results = solver.solve(self.model, load_solutions=False, options=options)
        if not pyo.check_optimal_termination(results):
            return None
        self.model.solutions.load_from(results)
        return pyo.value(goal)

    def text(self):
        parts = self.model.component_data_objects((pyo.Constraint, pyo.Objective))
        return (
            [each.name for each in self.model.component_objects()],
            [(str(each.expr), each.active) for each in parts],
            [(each.bounds, each.fixed, each.domain) for each in self.model.x.values()],
        )


OBJECTS = [CpSat, Pulp, Pyomo]
ALL = [Cvxpy, *OBJECTS]
