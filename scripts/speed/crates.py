"""The criterion benchmarks, as ratios within each group."""

import json
import os
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from . import PROJECT, Setting


def nanoseconds() -> dict[str, dict[str, float]]:
    """By group and benchmark."""
    results = Path("criterion").resolve()
    subprocess.run(
        ["cargo", "bench", "--locked", "--features", "internals", "--bench", "*"],
        cwd=PROJECT,
        env=os.environ | {"CRITERION_HOME": str(results)},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    groups: dict[str, dict[str, float]] = defaultdict(dict)
    for path in sorted(results.glob("**/new/benchmark.json")):
        names = json.loads(path.read_text())
        estimates = json.loads(path.with_name("estimates.json").read_text())
        groups[names["group_id"]][names["function_id"]] = estimates["median"]["point_estimate"]
    return groups


def compare_benchmarks(_: Setting) -> Iterator[str]:
    for group, times in nanoseconds().items():
        if ours := times.pop("orangery", None):
            ratios = (f"{time / ours:.1f} times {peer}" for peer, time in times.items())
            yield f"{group}: {', '.join(ratios)}"
        elif "keeping" in times:
            yield f"{group}: {times['keeping'] / times['running']:.1%} of the time spent running"
