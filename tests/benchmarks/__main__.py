"""Measures the speed and the bots of docs/performance.md: python -m tests.benchmarks"""

import subprocess
import sys

for module in ("frames", "bots"):
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{module}"], check=True)
