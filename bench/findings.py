#!/usr/bin/env python3
"""How small the findings in a campaign's database are, and whether they replay from it alone."""

import re
import subprocess
from collections import Counter
from statistics import median

from harness import Bench, Row, main

WRONG_RESULTS = {"wrong-value", "wrong-shape", "wrong-memory", "wrong-call"}
REPRODUCERS = 10


def report_share(bench: Bench, label: str, count: int, total: int) -> None:
    bench.report(label, f"{count} of {total} ({count / (total or 1):.1%})", "all", count == total)


def title(row: Row) -> str:
    return f"{row['id']}  {row['kind']} in {row['pattern']}"


def export_and_run(bench: Bench, database: str, row: Row, form: str) -> tuple[str, str]:
    """An exported file, and what its RUN lines print: nothing if they need mlir-assay or fail."""
    path = bench.scratch / f"{row['id']}-{form}.mlir"
    export = [bench.program, "export", row["id"], "--db", database, "--format", form]
    text = subprocess.run(export, capture_output=True, text=True, check=True).stdout
    path.write_text(text, encoding="utf-8")
    commands = "\n".join(re.findall(r"(?m)^// RUN: (.*)", text))
    if "mlir-assay " in commands:
        return text, ""
    commands = commands.replace("%s", path.name).replace("%t", f"{path.name}.tmp")
    shell = ["bash", "-e", "-o", "pipefail", "-c", commands]
    done = subprocess.run(shell, cwd=bench.scratch, capture_output=True, text=True, check=False)
    return text, "" if done.returncode else done.stdout


def shows_with_stock_tools(bench: Bench, database: str, row: Row) -> bool:
    """mlir-opt gives the wrong function that the reproducer quotes, and the two sides run apart."""
    text, output = export_and_run(bench, database, row, "reproducer")
    quoted = text.partition("// That gives:")[2].replace("//", "")
    if not quoted or "".join(quoted.split()) not in "".join(output.split()):
        return False
    _, output = export_and_run(bench, database, row, "runnable")
    before, _, after = output.removeprefix("before").partition("after")
    return bool(after) and before.split() != after.replace("after", "before").split()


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
    shown = tried = 0
    for row in findings:
        if row["runner"] == "confirmed" and shown < REPRODUCERS:
            tried += 1
            shown += shows_with_stock_tools(bench, database, row)
    goal = REPRODUCERS if tried >= REPRODUCERS else 0  # a small campaign has too few to try
    label = "exports that show the fault with stock tools"
    bench.report(label, f"{shown}, of {tried} tried", str(goal or ""), shown >= goal)
    labels = Counter(row["known"] for row in findings)
    figure = f"{labels['same']}, {labels['similar']}, {labels[None]}"
    bench.report("known faults, similar ones and others", figure)


if __name__ == "__main__":
    main(measure, __doc__)
