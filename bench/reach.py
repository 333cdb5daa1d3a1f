#!/usr/bin/env python3
"""The share of patterns that a campaign fires, of those on ops that the generator writes.

A pattern counts if its root is such an op, even if it also needs one that is not.
"""

from harness import Bench, Row, main


def report(bench: Bench, label: str, summary: Row, unsupported: set[str], goal: float) -> None:
    total = summary["patterns_total"] - len(unsupported)
    silent = set(summary["never_fired"] + summary["out_of_reach"]) - unsupported
    share = 1 - len(silent) / total
    figure = f"{total - len(silent)} of {total}, {share:.1%}; {len(summary['findings'])} findings"
    bench.report(label, figure, f"{goal:.0%}", share >= goal)
    if share >= goal:
        bench.report("never fired", ", ".join(sorted(silent)))


def measure(bench: Bench) -> None:
    seconds = bench.seconds(1800, 15)
    options = ["--jobs", "2", "--seed", "1"]
    empty = bench.fuzz(seconds, *options)
    unsupported = set(empty["out_of_reach"])
    report(bench, f"from an empty corpus, {seconds:.0f} s on 2 cores", empty, unsupported, 0.85)
    if upstream := bench.suite("upstream"):
        seeded = bench.fuzz(seconds, *options, "--seeds", str(upstream))
        report(bench, "with MLIR's own tests as seeds", seeded, unsupported, 0.95)


if __name__ == "__main__":
    main(measure, __doc__)
