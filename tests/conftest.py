import os
import signal

from hypothesis import HealthCheck, settings

# Test workers run side by side, so each keeps to one thread.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# A shell's background jobs ignore Ctrl-C, and the tests that press it would then never end.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_make_parametrize_id(val, argname):
    """Keep bytes out of test ids: compressed ones hold the time, and workers must agree on ids."""
    return argname if isinstance(val, bytes) else None
