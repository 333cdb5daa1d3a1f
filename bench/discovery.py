#!/usr/bin/env python3
"""How long a one-job campaign from an empty corpus takes to find each known miscompile of MLIR 22.

A fault counts as found when the database holds a wrong result that is blamed on the pattern, folder
or pass that `check` blames for the known case, and that has the fault's marks. Times are the CPU
time of all the campaign's processes, so a busy machine changes them little.
"""

import os
import re
import sqlite3
import subprocess
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness import Bench, descendants, main

WRONG_RESULTS = """
SELECT pattern, op_count, format('%s in %s: %s', kind, root_op, message), before, after
FROM finding JOIN variant ON finding = id
WHERE (kind LIKE 'wrong-%' OR kind LIKE 'new-%') AND kind != 'wrong-handle'
"""


@dataclass(frozen=True)
class Marks:
    """Expressions that tell a fault from the others of its pattern."""

    title: str = ""  # in "KIND in ROOT_OP: MESSAGE"
    before: str = ""
    after: str = ""
    needs_reduction: bool = True  # or else a mark might be on an op that plays no part

    def fit(self, op_count: int | None, *texts: str | None) -> bool:
        marks = zip((self.title, self.before, self.after), texts)
        is_ready = bool(op_count) or not self.needs_reduction
        return is_ready and all(re.search(mark, text or "") for mark, text in marks)


MATMUL = r"linalg\.(batch_)?matmul "
MARKS = {
    # The loop holds nothing that the store could have been moved past.
    "affine-licm-zero-trip-store": Marks(before=r"affine\.for .*\n *affine\.store .*\n *\}"),
    "arith-index-cast-round-trip": Marks(title="^wrong-", needs_reduction=False),
    "arith-narrow-shift-amount": Marks(title=r"^new-poison in arith\.sh", needs_reduction=False),
    "index-cmp-of-sub": Marks(title="^wrong-", needs_reduction=False),
    "linalg-fill-like-generic-taken-for-transpose": Marks(
        before=r"\^bb0\((%\w+):.*\n *linalg\.yield (?!\1 )"
    ),
    "linalg-pack-splat-runtime-padding": Marks(before=r"padding_value\(%(arg|\d)"),
    "linalg-specialize-ignores-unary-op": Marks(before=r"math\.|arith\.negf", after=MATMUL),
    # The body is a matmul's, so the maps are not. One-bit products have a fault of their own.
    "linalg-specialize-transposed-matmul": Marks(
        before=r"\^bb0.*\n.*arith\.mul.*\n.*arith\.add.*(?<! i1)\n *linalg\.yield", after=MATMUL
    ),
    "math-expand-ceil-negative-zero": Marks(title=r"^wrong-.*-0(\.0+)?(?![.\d])"),
    "scf-range-fold-negative-factor": Marks(title=r"^new-ub.*step", before=r"arith\.muli"),
    "scf-while-move-if-duplicate-operand": Marks(
        before=r"scf\.condition\(\S+ [^:]*(%[\w#]+), [^:]*\1[, ]"
    ),
    "tensor-insert-slice-const-size-rank": Marks(after=r"tensor\.cast"),
    "vector-gather-column-offset-dropped": Marks(before=r"memref\.subview .*offset: "),
    "vector-leading-unit-dim-out-of-bounds": Marks(
        before=r"transfer_read (?!.*in_bounds = \[true).*vector<1x"
    ),
    "vector-masked-read-write-identity": Marks(
        before=r"(%\w+) = vector\.transfer_read(.*\n)+.*transfer_write \1, \S+\[[^]]*\], %"
    ),
    "vector-scalable-in-bounds-fold": Marks(
        after=r"transfer_read .*in_bounds.*vector<[^>]*\[", title=r"in_bounds"
    ),
}


def options_for(folder: Path, command: str) -> tuple[str, str]:
    """Turns the mlir-opt flag or transform op that shows a fault into our option."""
    if command == "--canonicalize":
        return "--patterns", f"canonicalization.{folder.name.split('-')[0]}"
    if command == "--test-vector-gather-lowering":
        return "--patterns", "vector.gather_to_conditional_loads"
    if not command.startswith("--"):
        return "--patterns", command.removeprefix("transform.apply_patterns.")
    name, _, settings = command.removeprefix("--").partition("=")
    return "--pass-pipeline", f"{name}{{{settings}}}" if settings else name


def known_faults(bench: Bench, suite: Path) -> dict[tuple[str, str], dict[str, str | None]]:
    """For each set or pass, its faults and the patterns that `check` blames for them."""
    faults: dict[tuple[str, str], dict[str, str | None]] = defaultdict(dict)
    for about in sorted(suite.glob("*/about.txt")):
        facts = dict(re.findall(r"^(\w+): (.*)$", about.read_text(), re.MULTILINE))
        if facts["reproduces"] == "22":
            options = options_for(about.parent, facts["command"])
            result = bench.rows("check", str(about.parent / "before.mlir"), *options)[0]
            faults[options][about.parent.name] = result.get("pattern")
    return faults


def recorded(database: str, faults: dict[str, str | None]) -> set[str]:
    try:
        with closing(sqlite3.connect(f"{Path(database).as_uri()}?mode=ro", uri=True)) as connection:
            rows = connection.execute(WRONG_RESULTS).fetchall()
    except sqlite3.OperationalError:  # it has yet to be made
        return set()
    return {
        name
        for name, pattern in faults.items()
        if any(row[0] == pattern and MARKS[name].fit(*row[1:]) for row in rows)
    }


def cpu_seconds(pid: int) -> float:
    """Of a process and all that it has started, ended or not."""
    ticks = 0
    for each in (pid, *descendants(pid)):
        with suppress(OSError):  # it has just ended
            fields = Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split()
            ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def seconds_to_find(
    bench: Bench, options: tuple[str, str], faults: dict[str, str | None], seed: int
) -> dict[str, float]:
    limit, database = bench.seconds(300, 2), bench.new_database()
    command = [bench.program, "fuzz", *options, "--jobs", "1", "--seed", str(seed)]
    command += ["--db", database]
    times: dict[str, float] = {}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        try:
            while len(times) < len(faults) and run.poll() is None and cpu_seconds(run.pid) < limit:
                time.sleep(0.5)
                for name in recorded(database, faults):
                    times.setdefault(name, cpu_seconds(run.pid))
        finally:
            run.kill()
    return times


def measure(bench: Bench) -> None:
    suite = bench.suite("miscompiles")
    if not suite:
        bench.report("skipped", "there is no suite of miscompiles")
        return
    seeds = [1] if bench.quick or bench.time else [1, 2, 3]
    always = total = 0
    for options, faults in known_faults(bench, suite).items():
        with ThreadPoolExecutor(len(seeds)) as pool:
            runs = list(pool.map(partial(seconds_to_find, bench, options, faults), seeds))
        for name in faults:
            total += 1
            always += all(name in run for run in runs)
            figures = (f"{run[name]:.1f} s" if name in run else "not found" for run in runs)
            bench.report(name, ", ".join(figures))
    bench.report("found on every seed", f"{always} of {total}", "14", always >= 14)


if __name__ == "__main__":
    main(measure, __doc__)
