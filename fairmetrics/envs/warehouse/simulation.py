"""The discrete-event simulation, which runs from one free picker to the next.

A picker claims a location until one pick there is done, so each decision leads to one pick. No
deadlock can arise: a robot's next stop is on offer only while its destination is claimed, so
after every decision some robot is heading for a claimed location.
"""

import heapq
from collections import defaultdict, deque
from collections.abc import Callable

import numpy as np

from fairmetrics.envs.warehouse.layout import DEPOT, Layout
from fairmetrics.envs.warehouse.orders import PICK_TIME, Pick, draw_item_masses, draw_runs

# Mean and standard deviation, in metres per second and in seconds.
ROBOT_SPEED, PICKER_SPEED, OVERTAKE_TIME = (1.5, 0.15), (1.25, 0.15), (15.0, 2.5)
_NO_PICK = Pick(DEPOT, 0.0, 0.0)


class Simulation:
    """One episode. The arrays hold what a dispatcher can see, ready for `features.observe`."""

    def __init__(
        self, layout: Layout, pickers: int, robots: int, picks: int, rng: np.random.Generator
    ) -> None:
        self.layout, self._rng = layout, rng
        self.time, self.picks_left = 0.0, picks
        self.item_masses = draw_item_masses(layout, rng)
        self.backlog = draw_runs(layout, self.item_masses, picks, robots, rng)
        self.delivered = 0.0
        self._events: list[tuple[float, int, Callable[[int], None], int]] = []
        self._scheduled = 0  # orders events that fall at the same time

        self.runs: list[deque[Pick]] = [deque() for _ in range(robots)]
        self.loads = [0.0] * robots
        self.stops = np.full((3, robots), DEPOT)  # the destination and the two stops after it
        self.stop_masses = np.zeros((3, robots))
        self.bays = np.full(robots, DEPOT)
        self.standing = np.zeros(robots, dtype=bool)
        self._robot_speeds = [0.0] * robots
        self._queues: defaultdict[int, deque[int]] = defaultdict(deque)

        self.workloads = np.zeros(pickers)
        self.places = rng.choice(layout.stocked, pickers)  # where each is, or is walking to
        self.arrivals = np.zeros(pickers)
        self.picker_speeds = np.full(pickers, PICKER_SPEED[0])
        self.expected_ends = np.zeros(pickers)  # of the pick: 0 if free, infinite until it starts
        self.departures = np.zeros(pickers)
        self.lead_time = 0.0  # seconds from being sent to starting the pick, over all picks begun
        self.claimed = np.zeros(len(layout.aisle), dtype=bool)
        self.free = deque(range(pickers))
        self._waiting_pickers: dict[int, int] = {}

        for robot in range(min(robots, len(self.backlog))):
            self.bays[robot] = self.backlog[0][0].location // 2
            self._start_run(robot)
        self._find_offers()

    def send(self, location: int) -> None:
        """Send the first free picker to `location`, and run until the next decision or the end."""
        picker, speed = self.free.popleft(), self._draw(PICKER_SPEED)
        arrival = self.time + self.layout.walk.item(self.places.item(picker), location) / speed
        self.places[picker], self.claimed[location] = location, True
        self.arrivals[picker], self.picker_speeds[picker] = arrival, speed
        self.departures[picker], self.expected_ends[picker] = self.time, np.inf
        self._schedule(arrival, self._picker_arrives, picker)
        events, free = self._events, self.free
        while not (free and self._find_offers()) and self.picks_left:
            self.time, _, handle, who = heapq.heappop(events)
            handle(who)

    def _find_offers(self) -> bool:
        """Note the location at which each robot next needs a picker; say whether any is free."""
        destinations = self.stops[0]
        self.served = self.claimed[destinations]
        self.offers = np.where(self.served, self.stops[1], destinations)
        return bool(np.count_nonzero(self.offers[~self.claimed[self.offers]]))

    def _schedule(self, time: float, handle: Callable[[int], None], who: int) -> None:
        self._scheduled += 1
        heapq.heappush(self._events, (time, self._scheduled, handle, who))

    def _draw(self, distribution: tuple[float, float]) -> float:
        mean, deviation = distribution
        return max(mean + deviation * self._rng.standard_normal(), mean / 10)

    def _start_run(self, robot: int) -> None:
        self.runs[robot] = self.backlog.popleft()
        self._depart(robot)

    def _depart(self, robot: int) -> None:
        for ahead, pick in enumerate((*self.runs[robot], _NO_PICK, _NO_PICK, _NO_PICK)[:3]):
            self.stops[ahead, robot], self.stop_masses[ahead, robot], _ = pick
        self.standing[robot] = False
        self._robot_speeds[robot] = self._draw(ROBOT_SPEED)
        self._drive(robot)

    def _drive(self, robot: int) -> None:
        """Go on to the next bay, keeping to the side of the destination."""
        bay = self.bays.item(robot)
        target, side = divmod(self.stops.item(robot), 2)
        if bay == target:
            self._robot_arrives(robot)
            return
        ahead = self.bays[robot] = self.layout.next_bay.item(target, bay)
        seconds = self.layout.drive.item(bay, ahead) / self._robot_speeds[robot]
        if ahead != target and self._queues.get(2 * ahead + side):
            seconds += self._draw(OVERTAKE_TIME)
        self._schedule(self.time + seconds, self._drive, robot)

    def _robot_arrives(self, robot: int) -> None:
        location = self.stops.item(robot)
        if location == DEPOT:
            self.delivered += self.loads[robot]
            self.loads[robot] = 0.0
            if self.backlog:
                self._start_run(robot)
        else:
            self.standing[robot] = True
            self._queues[location].append(robot)
            self._try_pick(location)

    def _picker_arrives(self, picker: int) -> None:
        location = self.places.item(picker)
        self._waiting_pickers[location] = picker
        self._try_pick(location)

    def _try_pick(self, location: int) -> None:
        if location in self._waiting_pickers and (queue := self._queues[location]):
            picker = self._waiting_pickers.pop(location)
            self.expected_ends[picker] = self.time + PICK_TIME[0]
            self.lead_time += self.time - self.departures.item(picker)
            self._schedule(self.time + self.runs[queue[0]][0].seconds, self._finish_pick, picker)

    def _finish_pick(self, picker: int) -> None:
        location = self.places.item(picker)
        robot = self._queues[location].popleft()
        mass = self.runs[robot].popleft().mass
        self.workloads[picker] += mass
        self.loads[robot] += mass
        self.picks_left -= 1
        self.claimed[location] = False
        self.expected_ends[picker] = 0
        self.free.append(picker)
        self._depart(robot)
