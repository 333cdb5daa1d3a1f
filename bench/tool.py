#!/usr/bin/env python3
"""Fuzzing an outside tool, mlir-opt 19, for faults that MLIR 22 no longer has."""

from harness import Bench, find_tool, main


def measure(bench: Bench) -> None:
    old, new = find_tool("mlir-opt", 19), find_tool("mlir-opt")
    if not old or not new:
        bench.report("skipped", "mlir-opt-19 is not installed")
        return
    summary = bench.fuzz(bench.seconds(300, 10), "--tool", f"{old} --canonicalize", "--seed", "1")
    rate = summary["cases_checked"] / summary["seconds"]
    figure = f"{rate:.0f}/s, {summary['cases_rejected'] / summary['cases']:.1%} rejected"
    bench.report("checked cases", figure, "300/s", rate >= 300)
    rate = summary["cases_checked"] / summary["cpu_seconds"]
    bench.report("checked cases for each CPU second, with the tool's", f"{rate:.0f}")
    fixed = 0
    for finding in summary["findings"]:
        case = bench.scratch / "case.mlir"
        shown = bench.rows("show", finding["id"], "--db", summary["database"])[0]
        case.write_text(shown["program"])
        results = bench.rows("check", str(case), "--tool", f"{new} --canonicalize")
        fixed += all(result["verdict"] != "refuted" for result in results)
    figure = f"{fixed} of {len(summary['findings'])}"
    bench.report("findings that 22 has fixed", figure, "2", fixed >= 2)


if __name__ == "__main__":
    main(measure, __doc__)
