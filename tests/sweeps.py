import pytest


def sweep(cases, quick=3):
    """Parameters for a long sweep, of which only the first few are in the default run.

    A tuple holds one case's several parameters.
    """
    rows = [it if isinstance(it, tuple) else (it,) for it in cases]
    return [pytest.param(*it, marks=() if n < quick else pytest.mark.slow) for n, it in enumerate(rows)]
