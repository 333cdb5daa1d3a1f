#!/usr/bin/env python3
"""Checked cases per CPU second, beside the usual differential test and MLIR's own time."""

import subprocess
import sys
from pathlib import Path

from harness import ROOT, Bench, children_cpu_seconds, find_tool, main

LOWERING = [
    "--one-shot-bufferize=bufferize-function-boundaries",
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]

# Each with the multiple of the differential test's rate that it should reach.
SELECTIONS = [
    ("fold_into_pack_and_unpack,fold_tensor_subsets,rank_reducing_vector", 500),
    ("canonicalization.arith", 200),
    ("canonicalization.linalg", 200),
    ("canonicalization.vector", 200),
    ("canonicalization.memref", 200),
    ("canonicalization.scf", 200),
]


def differential_rate(cases: int) -> float:
    """Lowers and runs a program with and without a rewrite, as a script around the tools would."""
    optimizer, runner = find_tool("mlir-opt"), find_tool("mlir-runner")
    if not optimizer or not runner:
        sys.exit("this benchmark needs mlir-opt and mlir-runner")
    folder = Path(runner).resolve().parent.parent / "lib"
    libraries = [
        str(next(folder.glob(f"libmlir_{name}_utils.so*"))) for name in ("runner", "c_runner")
    ]
    run = [runner, "-e", "main", "-entry-point-result=void", f"-shared-libs={','.join(libraries)}"]
    source = (ROOT / "bench" / "throughput.mlir").read_bytes()
    start = children_cpu_seconds()
    rewrites: list[list[str]] = [[], ["--fold-tensor-subset-ops"]]
    for _ in range(cases):
        printed = [
            subprocess.check_output(
                run, input=subprocess.check_output([optimizer, *rewrite, *LOWERING], input=source)
            ).split(b"data =")[1]
            for rewrite in rewrites
        ]
        assert printed[0] == printed[1]
    return cases / (children_cpu_seconds() - start)


def measure(bench: Bench) -> None:
    usual = differential_rate(8 if bench.quick else 60)
    bench.report("mlir-opt and mlir-runner, twice each", f"{usual:.1f}/s")
    for patterns, goal in SELECTIONS:
        options = ["--patterns", patterns, "--solver", "off", "--jobs", "1", "--seed", "1"]
        summary = bench.fuzz(bench.seconds(60, 5), *options)
        rate = summary["cases_checked"] / summary["cpu_seconds"]
        figure = f"{rate:.0f}/s, {rate / usual:.0f}x; {summary['time_over_mlir']:.1f}x MLIR alone"
        bench.report(patterns[:50], figure, f"{goal}x", rate >= goal * usual)


if __name__ == "__main__":
    main(measure, __doc__)
