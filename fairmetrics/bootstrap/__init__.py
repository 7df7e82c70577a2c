"""Intervals for allocations whose agents are a sample of many more."""

from fairmetrics.bootstrap.allocations import Resampler
from fairmetrics.bootstrap.influence import Sample
from fairmetrics.bootstrap.studentised import Bootstrap

__all__ = ["Bootstrap", "Resampler", "Sample"]
