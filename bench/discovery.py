#!/usr/bin/env python3
"""How long a campaign from an empty corpus takes to find each known miscompile of MLIR 22.

A fault counts as found when a wrong result is blamed on the pattern, folder or pass that `check`
blames for the known case. Two faults of one pattern are not told apart.
"""

import re
import subprocess
import time
from pathlib import Path

from harness import Bench, main

WRONG_RESULTS = "wrong-value|wrong-shape|wrong-memory|wrong-call|new-ub|new-poison"


def options_for(folder: Path, command: str) -> list[str]:
    """Turns the mlir-opt flag or transform op that shows a fault into our options."""
    if command == "--canonicalize":
        return ["--patterns", f"canonicalization.{folder.name.split('-')[0]}"]
    if command == "--test-vector-gather-lowering":
        return ["--patterns", "vector.gather_to_conditional_loads"]
    if not command.startswith("--"):
        return ["--patterns", command.removeprefix("transform.apply_patterns.")]
    name, _, settings = command.removeprefix("--").partition("=")
    return ["--pass-pipeline", f"{name}{{{settings}}}" if settings else name]


def seconds_to_find(bench: Bench, options: list[str], pattern: str, seed: int) -> float | None:
    limit = bench.seconds(300, 2)
    command = [bench.program, "fuzz", *options, "--time", f"{limit}s", "--seed", str(seed)]
    command += ["--db", bench.new_database()]
    sought = re.compile(rf"found \w+: ({WRONG_RESULTS}) in {re.escape(pattern)}$")
    start = time.monotonic()
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as run:
        is_found = any(sought.match(line) for line in run.stderr or [])
        run.kill()
    return time.monotonic() - start if is_found else None


def measure(bench: Bench) -> None:
    suite = bench.suite("miscompiles")
    if not suite:
        bench.report("skipped", "there is no suite of miscompiles")
        return
    seeds = [1] if bench.quick or bench.time else [1, 2, 3]
    always = total = 0
    for about in sorted(suite.glob("*/about.txt")):
        facts = dict(re.findall(r"^(\w+): (.*)$", about.read_text(), re.MULTILINE))
        if facts["reproduces"] != "22":
            continue
        total += 1
        options = options_for(about.parent, facts["command"])
        results = bench.rows("check", str(about.parent / "before.mlir"), *options)
        blamed = [result["pattern"] for result in results if result["verdict"] == "refuted"]
        times = [seconds_to_find(bench, options, blamed[0], seed) for seed in seeds if blamed]
        always += bool(times) and None not in times
        figure = ", ".join(f"{each:.1f} s" if each else "not found" for each in times)
        bench.report(about.parent.name, figure or "`check` does not refute the known case")
    bench.report("found on every seed", f"{always} of {total}", "14", always >= 14)


if __name__ == "__main__":
    main(measure, __doc__)
