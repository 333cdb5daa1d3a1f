#!/usr/bin/env python3
"""Times `findings` and the report on 10,000 findings, each hit in each of 100 campaigns."""

import sqlite3
import subprocess
import time
from contextlib import closing

from browser import Browser
from harness import ROOT, Bench, main

# Each new finding is a copy of the test database's largest.
GROW = """
CREATE TEMP TABLE number AS
  WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 9999) SELECT i FROM n;
INSERT INTO campaign (id, batch, command, seed, options, assay_version, mlir_version, z3_version,
                      started)
  SELECT 'n' || i, 'n' || i, 'fuzz', i, '{}', '', '', '',
         strftime('%Y-%m-%dT%H:%M:%fZ', '2026-02-01', i || ' days') FROM number WHERE i < 100;
INSERT INTO finding (id, pattern, kind, root_op)
  SELECT printf('%012x', i), 'Pattern' || i, 'wrong-value', 'linalg.transpose' FROM number;
INSERT INTO variant
  SELECT printf('%012x', i), form, depends_on, rank, campaign, op_count, runner, runner_message,
         message, recipe, program, before, after, witness
  FROM number, variant WHERE finding = 'aaaa11111111';
INSERT INTO sighting
  SELECT printf('%012x', i), id, 1, started, started FROM campaign, number WHERE id LIKE 'n%';
INSERT INTO pattern_count SELECT 'n99', 'Pattern' || i, 9, 9, 0, 0 FROM number;
"""


def milliseconds(*command: str) -> float:
    """The least of three runs."""
    times = []
    for _ in range(3):
        start = time.monotonic()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        times.append(time.monotonic() - start)
    return 1000 * min(times)


def measure(bench: Bench) -> None:
    database, report = bench.new_database(), bench.scratch / "report.html"
    with closing(sqlite3.connect(database)) as connection:
        for script in ("results/schema.sql", "tests/lit/triage/Inputs/nights.sql"):
            connection.executescript((ROOT / script).read_text())
        connection.executescript(GROW)
    for command in (["findings"], ["findings", "--json"]):
        taken = milliseconds(bench.program, *command, "--db", database)
        bench.report(" ".join(command), f"{taken:.0f} ms", "200 ms", taken <= 200)
    taken = milliseconds(bench.program, "report", "-o", str(report), "--db", database)
    bench.report("writing the report", f"{taken:.0f} ms")
    with Browser() as page:
        start = time.monotonic()
        page.open(report)
        page.screenshot(bench.scratch / "drawn.png")
        taken = 1000 * (time.monotonic() - start)
    bench.report("opening and drawing it", f"{taken:.0f} ms", "2000 ms", taken <= 2000)


if __name__ == "__main__":
    main(measure, __doc__)
