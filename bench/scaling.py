#!/usr/bin/env python3
"""How cases grow with the number of workers, and how memory grows with time."""

import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

from harness import Bench, children, cores, descendants, main

PATTERNS = "fold_into_pack_and_unpack,fold_tensor_subsets,rank_reducing_vector"

# Memory is flat if the last quarter of a campaign takes at most this many times what the second
# did. In the first, the corpus fills and the shifts grow to their full length.
FLAT = 1.1


def mebibytes(pid: int, file: str, field: str) -> float:
    """A figure from /proc, or 0 once the process has ended."""
    try:
        match = re.search(rf"^{field}:\s*(\d+) kB", Path(f"/proc/{pid}/{file}").read_text(), re.M)
    except OSError:
        return 0
    return int(match[1]) / 1024 if match else 0


def worker_mebibytes(pid: int) -> float:
    """Its peak so far, with all that it shares, and what its Z3 has of its own."""
    solvers = sum(mebibytes(each, "smaps_rollup", "Private_Dirty") for each in descendants(pid))
    return mebibytes(pid, "status", "VmHWM") + solvers


def sample_campaign(bench: Bench, seconds: float) -> tuple[list[float], list[float]]:
    """The memory of the supervisor and of its largest worker, five times a second."""
    command = [bench.program, "fuzz", "--time", f"{seconds}s", "--db", bench.new_database()]
    supervisor: list[float] = []
    worker: list[float] = []
    log = bench.scratch / "log"
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as run:
        while run.poll() is None:
            supervisor.append(mebibytes(run.pid, "status", "VmRSS"))
            worker.append(max(map(worker_mebibytes, children(run.pid)), default=0))
            time.sleep(0.2)
    if run.returncode or not any(worker):
        sys.exit(f"the campaign failed, or showed no workers:\n{log.read_text()[-2000:]}")
    return supervisor, worker


def report_memory(bench: Bench, who: str, samples: list[float]) -> None:
    length = len(samples) // 4
    usual = [statistics.median(samples[length * i :][:length]) for i in range(4)]
    figure = ", ".join(f"{each:.0f}" for each in usual) + " MiB"
    bench.report(f"median of {who}, by quarter", figure, "flat", usual[3] <= FLAT * usual[1])
    bench.report(f"peak of {who}", f"{max(samples):.0f} MiB", "1024", max(samples) < 1024)


def measure_jobs(bench: Bench) -> None:
    """The order is one, two, two, one, so that a drift in the machine's speed cancels out."""
    cases = {"1": 0, "2": 0}
    seconds = {"1": 0.0, "2": 0.0}
    for turn, jobs in enumerate("1221"):
        options = ["--solver", "off", "--seed", str(1 + turn // 2), "--jobs", jobs]
        summary = bench.fuzz(bench.seconds(60, 3), "--patterns", PATTERNS, *options)
        cases[jobs] += summary["cases_checked"]
        seconds[jobs] += summary["seconds"]
    ratio = cases["2"] / seconds["2"] / (cases["1"] / seconds["1"])
    bench.report("the rate of two jobs, to that of one", f"{ratio:.2f}x", "1.8x", ratio >= 1.8)


def measure(bench: Bench) -> None:
    if cores() >= 2:
        measure_jobs(bench)
    supervisor, worker = sample_campaign(bench, bench.seconds(3600, 8))
    report_memory(bench, "the supervisor", supervisor)
    report_memory(bench, "a worker", worker)


if __name__ == "__main__":
    main(measure, __doc__)
