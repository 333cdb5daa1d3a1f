#!/usr/bin/env python3
"""How many of MLIR's integration programs print under `eval` what their CHECK lines expect.

Some check the messages of the assertions that a pass adds. That pass runs first, in the mlir-opt
that MLIR_OPT names, which should be of the release that the programs come from.
"""

import os
import re
import subprocess
from pathlib import Path

from harness import Bench, find_tool, main

# A transform script stands beside a program, and is no part of it.
DIALECTS = set(
    "affine arith bufferization builtin cf func index linalg math memref scf tensor transform ub "
    "vector".split()
)
ADD_ASSERTIONS = "-generate-runtime-verification"


def run(*command: str, text: str | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, input=text, capture_output=True, text=True, errors="replace", check=False
    )


def is_in_scope(path: Path) -> bool:
    parsed = run(find_tool("mlir-opt") or "mlir-opt", "--mlir-print-op-generic", str(path))
    dialects = set(re.findall(r'^\s*(?:%[^=]*= )?"(\w+)\.[\w.]+"\(', parsed.stdout, re.M))
    return parsed.returncode == 0 and bool(dialects) and dialects <= DIALECTS


def prints_as_expected(bench: Bench, path: Path) -> bool:
    source = path.read_text()
    entry = re.search(r"(?:\s-e|-entry-point|entry_point\})[ =]+(\w+)", source)
    options = ["--entry", entry[1]] if entry else []
    if ADD_ASSERTIONS in source:
        mlir_opt = os.environ.get("MLIR_OPT") or find_tool("mlir-opt") or "mlir-opt"
        source = run(mlir_opt, ADD_ASSERTIONS, str(path)).stdout
        options.append("--keep-going")
    done = run(bench.program, "eval", "-", *options, text=source)
    if done.returncode not in (0, 1):
        return False
    return run(find_tool("FileCheck") or "FileCheck", str(path), text=done.stdout).returncode == 0


def measure(bench: Bench) -> None:
    suite = bench.suite("upstream")
    if not suite:
        bench.report("integration programs", "not measured without --suites")
        return
    programs = [path for path in sorted(suite.glob("Integration/**/*.mlir")) if is_in_scope(path)]
    others = [path for path in programs if not prints_as_expected(bench, path)]
    for path in others:
        bench.report(str(path.relative_to(suite / "Integration")), "differs")
    right = len(programs) - len(others)
    is_met = right >= 0.9 * len(programs)
    bench.report("print what is expected", f"{right} of {len(programs)}", "90%", is_met)


if __name__ == "__main__":
    main(measure, __doc__)
