#!/usr/bin/env python3
"""Times `findings` and the report on 10,000 findings, each hit in each of 100 campaigns."""

import argparse
import resource
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

from browser import Browser

ROOT = Path(__file__).resolve().parent.parent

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


def cpu_seconds(*command: str | Path) -> float:
    """The least of three runs."""
    times = []
    for _ in range(3):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--assay", default=ROOT / "build/bin/mlir-assay")
    assay = parser.parse_args().assay
    with tempfile.TemporaryDirectory() as directory:
        database, report = Path(directory, "assay.db"), Path(directory, "report.html")
        with closing(sqlite3.connect(database)) as connection:
            for script in ("results/schema.sql", "tests/lit/triage/Inputs/nights.sql"):
                connection.executescript((ROOT / script).read_text())
            connection.executescript(GROW)
        for command in (["findings"], ["findings", "--json"], ["report", "-o", str(report)]):
            seconds = cpu_seconds(assay, *command, "--db", database)
            print(f"{' '.join(command[:2]):16} {seconds * 1000:5.0f} ms of CPU time")
        with Browser() as page:
            page.call("Performance.enable")
            start = time.monotonic()
            page.open(report)
            page.screenshot(Path(directory, "drawn.png"))
            print(f"report is drawn  {(time.monotonic() - start) * 1000:5.0f} ms after it is opened")
            metrics = page.call("Performance.getMetrics")["metrics"]
            seconds = next(each["value"] for each in metrics if each["name"] == "ProcessTime")
            print(f"  for which it takes {seconds * 1000:.0f} ms of the renderer's CPU time")


if __name__ == "__main__":
    main()
