"""What the benchmarks share: their options, running campaigns, and printing figures."""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
Row = dict[str, Any]


@dataclass
class Bench:
    build: Path
    scratch: Path
    quick: bool
    time: float | None
    suites: Path | None
    database: Path | None
    missed: int = 0

    @property
    def program(self) -> str:
        return str(self.build / "bin" / "mlir-assay")

    def seconds(self, full: float, quick: float) -> float:
        """The length of one campaign."""
        return self.time or (quick if self.quick else full)

    def suite(self, name: str) -> Path | None:
        """A suite of the project's own, or else one under --suites."""
        places = [ROOT / "tests" / "suites", *([self.suites] if self.suites else [])]
        return next((place / name for place in places if (place / name).is_dir()), None)

    def new_database(self) -> str:
        return str(Path(tempfile.mkdtemp(dir=self.scratch)) / "assay.db")

    def rows(self, *arguments: str) -> list[Row]:
        """Runs a command of mlir-assay with --json."""
        done = subprocess.run(
            [self.program, *arguments, "--json"], capture_output=True, text=True, check=False
        )
        if done.returncode not in (0, 1, 3):
            sys.exit(f"mlir-assay {' '.join(arguments)} failed:\n{done.stderr}")
        return [json.loads(line) for line in done.stdout.splitlines()]

    def fuzz(self, seconds: float, *options: str) -> Row:
        """A campaign from an empty corpus, with the path of its database as `database`."""
        database = self.new_database()
        summary = self.rows("fuzz", "--time", f"{seconds}s", "--db", database, *options)[0]
        return summary | {"database": database}

    def report(self, label: str, figure: str, goal: str = "", is_met: bool = True) -> None:
        """Goals are for full runs, so a shortened one cannot miss them."""
        is_full = not self.quick and not self.time
        self.missed += is_full and not is_met
        note = f"goal {goal}{'' if is_met else ', MISSED' if is_full else ', not yet'}"
        print(f"  {label:<50} {figure}{f'  ({note})' if goal else ''}", flush=True)


def find_tool(name: str, version: int = 22) -> str | None:
    return shutil.which(f"{name}-{version}") or (shutil.which(name) if version == 22 else None)


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cores() -> int:
    return len(os.sched_getaffinity(0))


def children(pid: int) -> list[int]:
    try:
        return list(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))
    except OSError:
        return []


def descendants(pid: int) -> list[int]:
    return [each for child in children(pid) for each in (child, *descendants(child))]


def parse_options(description: str | None, arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--quick", action="store_true", help="short runs, to see that all works")
    parser.add_argument("--time", type=float, metavar="SECONDS", help="the length of each campaign")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build tree")
    parser.add_argument("--suites", type=Path, help="a folder with MLIR's own tests as upstream/")
    parser.add_argument("--db", type=Path, help="a finished campaign, for findings.py to measure")
    return parser.parse_args(arguments)


def main(measure: Callable[[Bench], None], description: str | None) -> None:
    """Exits with 1 if a goal was missed."""
    options = parse_options(description, None)
    print((description or "").splitlines()[0], flush=True)
    with tempfile.TemporaryDirectory(prefix="mlir-assay-bench-") as scratch:
        settings = (options.quick, options.time, options.suites, options.db)
        bench = Bench(options.build.resolve(), Path(scratch), *settings)
        measure(bench)
    sys.exit(1 if bench.missed else 0)
