#!/usr/bin/env python3
"""How cases grow with the number of workers, and how memory grows with time."""

import subprocess
import time
from pathlib import Path

from harness import Bench, cores, descendants, main

PATTERNS = "fold_into_pack_and_unpack,fold_tensor_subsets,rank_reducing_vector"


def resident_mebibytes(pid: int) -> float:
    try:
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * 4096 / 2**20
    except OSError:
        return 0


def measure_memory(bench: Bench) -> None:
    seconds = bench.seconds(3600, 8)
    command = [bench.program, "fuzz", "--time", f"{seconds}s", "--db", bench.new_database()]
    samples: list[tuple[float, float]] = []
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None:
            workers = max(map(resident_mebibytes, descendants(run.pid)), default=0)
            samples.append((resident_mebibytes(run.pid), workers))
            time.sleep(0.2)
    for index, who in enumerate(["the supervisor", "a worker"]):
        quarters = [
            max(sample[index] for sample in samples[len(samples) * i // 4 :][: len(samples) // 4])
            for i in range(4)
        ]
        figure = ", ".join(f"{peak:.0f}" for peak in quarters) + " MiB"
        label = f"peak of {who} by quarter of {seconds:.0f} s"
        bench.report(label, figure, "1024", max(quarters) < 1024)


def measure(bench: Bench) -> None:
    if cores() >= 2:
        options = ["--patterns", PATTERNS, "--solver", "off", "--seed", "1", "--jobs"]
        one, two = (bench.fuzz(bench.seconds(60, 5), *options, jobs) for jobs in "12")
        ratio = two["cases_checked"] / one["cases_checked"]
        bench.report("cases of two jobs, to those of one", f"{ratio:.2f}x", "1.8x", ratio >= 1.8)
    measure_memory(bench)


if __name__ == "__main__":
    main(measure, __doc__)
