#!/usr/bin/env python3
"""What `check` decides of the rewrites in MLIR's own lit tests, followed by their RUN lines."""

import time
from collections import Counter

from harness import Bench, main

DECIDED = ("proved", "bounded", "refuted", "vacuous")


def measure(bench: Bench) -> None:
    suite = bench.suite("upstream")
    if not suite:
        bench.report("rewritten functions", "not measured without --suites")
        return
    folders = ["Dialect/Tensor"] if bench.quick else ["Dialect", "Transforms"]
    start = time.monotonic()
    rows = bench.rows("check", "--lit", *(str(suite / folder) for folder in folders))
    seconds = time.monotonic() - start
    verdicts = Counter(row["verdict"] for row in rows if "function" in row)
    del verdicts["unchanged"]
    for verdict, count in verdicts.most_common():
        bench.report(verdict, str(count))
    decided = sum(verdicts[verdict] for verdict in DECIDED)
    bench.report("decided", f"{decided} of {verdicts.total()} in {seconds:.0f} s")


if __name__ == "__main__":
    main(measure, __doc__)
