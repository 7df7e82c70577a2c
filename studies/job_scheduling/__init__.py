"""Agents that learn to take turns at one resource. Run `python -m studies.job_scheduling`."""
