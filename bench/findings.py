#!/usr/bin/env python3
"""How small the findings in a campaign's database are, and whether they replay from it alone."""

from collections import Counter
from statistics import median

from harness import Bench, Row, main

WRONG_RESULTS = {"wrong-value", "wrong-shape", "wrong-memory", "wrong-call"}


def report_share(bench: Bench, label: str, count: int, total: int) -> None:
    bench.report(label, f"{count} of {total} ({count / (total or 1):.1%})", "all", count == total)


def title(row: Row) -> str:
    return f"{row['id']}  {row['kind']} in {row['pattern']}"


def measure(bench: Bench) -> None:
    source = bench.database or bench.fuzz(bench.seconds(1800, 10))["database"]
    database = bench.new_database()  # with no corpus or other file beside it
    bench.rows("merge", "--db", database, str(source))
    findings = bench.rows("findings", "--db", database)
    sizes = [row["op_count"] for row in findings if row["op_count"] is not None]
    report_share(bench, "reduced", len(sizes), len(findings))
    if sizes:
        figure = f"{median(sizes):g} (at most {max(sizes)})"
        bench.report("median ops besides constants and terminators", figure, "4", median(sizes) <= 4)
    marks = Counter(row["runner"] for row in findings if row["kind"] in WRONG_RESULTS)
    untried = marks.pop(None, 0)
    report_share(bench, "wrong results tried on mlir-runner", marks.total(), marks.total() + untried)
    for mark, count in sorted(marks.items()):
        bench.report(f"  {mark}", str(count))
    replays = bench.rows("replay", "--dry-run", "--db", database)
    misses = [row for row in replays if row["result"] != "still-fails"]
    report_share(bench, "replay with the same fault", len(replays) - len(misses), len(replays))
    for row in misses:
        print(f"    {title(row)}: {row['result']}: {row['message']}")


if __name__ == "__main__":
    main(measure, __doc__)
