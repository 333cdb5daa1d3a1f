#!/usr/bin/env python3
"""Prints docs/faults.md from the headers of the reproducers beside this script.

With --replay it instead runs `mlir-assay check` on each, and fails unless that finds the fault
which the header describes. A header is the leading `// Field: text` comments; a line that starts
with `//   ` continues a field.
"""

import argparse
import json
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
REQUIRED = {"Pattern", "Kind", "Options", "Cause", "Confirmed"}
OPTIONAL = {"Readings", "Upstream"}

INTRODUCTION = """\
# Faults of MLIR 22.1.8

Campaigns over the catalogue found these. Each row is one root cause: a place in MLIR that needs its
own fix. The triage is model-labelled, and only findings that were examined are listed. A fault is
confirmed by [`mlir-runner`](triage.md#the-runners-opinion) or by the argument given. A row with no
upstream link may still have a report.

Each pattern links to a reproducer, whose header has the options that show the fault:

```sh
mlir-assay check corpus/faults/arith-index-cast-pair.mlir --patterns canonicalization
```

`corpus/faults/page.py > docs/faults.md` writes this page from those headers, and a test replays them.
"""


@dataclass
class Fault:
    path: Path
    fields: dict[str, str]

    def section(self) -> str:
        if self.fields["Kind"].endswith("-handle"):
            return "Handle faults"
        return "Faults that need a reading" if "Readings" in self.fields else "Miscompiles"


def read_fault(path: Path) -> Fault:
    fields: dict[str, str] = {}
    for line in path.read_text(encoding="utf-8").replace("\n//   ", " ").splitlines():
        if not line.startswith("// "):
            break
        name, _, text = line.removeprefix("// ").partition(": ")
        fields[name] = text
    if wrong := (REQUIRED - fields.keys()) | (fields.keys() - REQUIRED - OPTIONAL):
        sys.exit(f"{path}: error: missing or unknown fields: {', '.join(sorted(wrong))}")
    return Fault(path, fields)


def row(fault: Fault) -> str:
    fields = fault.fields
    kind, cause = fields["Kind"], fields["Cause"]
    if "Readings" in fields:
        kind += f", by {fields['Readings']}"
    if "Upstream" in fields:
        cause += f" [Upstream]({fields['Upstream']})"
    link = f"[`{fields['Pattern']}`](../corpus/faults/{fault.path.name})"
    cells = (link, kind, cause, fields["Confirmed"])
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def print_page(faults: list[Fault]) -> None:
    print(INTRODUCTION)
    for title, note in (
        ("Miscompiles", "These need none of the [readings](semantics.md#readings)."),
        ("Faults that need a reading", "Each goes away under another reading of MLIR."),
        ("Handle faults", "The program stays right, but a [handle](handles.md) does not."),
    ):
        listed = [fault for fault in faults if fault.section() == title]
        print(f"## {title} ({len(listed)})\n\n{note}\n")
        print("| Pattern | Kind | Cause | Confirmed by |\n|---|---|---|---|")
        print("\n".join(map(row, listed)), end="\n\n")
    print((FOLDER / "others.md").read_text(encoding="utf-8"), end="")


def replays(fault: Fault) -> bool:
    fields = fault.fields
    command = ["mlir-assay", "check", str(fault.path), "--json", "--timeout", "2s"]
    run = subprocess.run(
        command + shlex.split(fields["Options"]), stdout=subprocess.PIPE, text=True, check=False
    )
    found = [
        (result["pattern"], result["kind"], ", ".join(result["depends_on"]))
        for result in map(json.loads, run.stdout.splitlines())
        if result["verdict"] == "refuted"
    ]
    expected = (fields["Pattern"], fields["Kind"], fields.get("Readings", ""))
    if run.returncode == 1 and found == [expected]:
        return True
    problem = f"expected {expected}, but found {found} with status {run.returncode}"
    print(f"{fault.path}: error: {problem}", file=sys.stderr)
    return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replay", action="store_true", help="check every reproducer")
    should_replay = parser.parse_args().replay
    faults = [read_fault(path) for path in sorted(FOLDER.glob("*.mlir"))]
    if not should_replay:
        print_page(faults)
        return 0
    replayed = sum(map(replays, faults))
    print(f"{replayed} of {len(faults)} faults replay")
    return 0 if replayed == len(faults) else 1


if __name__ == "__main__":
    sys.exit(main())
