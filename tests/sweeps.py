import pytest


def sweep(cases, quick=3):
    """Parameters for a long sweep, of which only the first few are in the default run."""
    return [pytest.param(it, marks=() if n < quick else pytest.mark.slow) for n, it in enumerate(cases)]
