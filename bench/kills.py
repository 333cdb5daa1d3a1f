#!/usr/bin/env python3
"""Campaigns on one database and corpus, each killed at a random moment."""

import os
import random
import re
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

from harness import Bench, descendants, main

DYING_SECONDS = 2


def is_alive(pid: int) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def kill_one(bench: Bench, database: Path, seed: int, delay: float) -> tuple[set[str], int]:
    """Returns the findings that the campaign announced, and how many workers outlived it."""
    command = [bench.program, "fuzz", "--db", str(database), "--seed", str(seed)]
    log = bench.scratch / "log"
    with (
        log.open("w") as errors,
        subprocess.Popen(command, stderr=errors, start_new_session=True) as run,
    ):
        # On a busy machine nearly every kill would otherwise come before the first case.
        while seed % 5 and not log.stat().st_size and run.poll() is None:
            time.sleep(0.02)
        time.sleep(delay)
        if run.poll() is not None:
            raise RuntimeError(f"the campaign did not go on:\n{log.read_text()}")
        workers = descendants(run.pid)
        # A user kills the one process, and a cluster's scheduler all of them.
        (os.killpg if seed % 4 == 3 else os.kill)(run.pid, signal.SIGKILL)
    deadline = time.monotonic() + DYING_SECONDS
    while any(map(is_alive, workers)) and time.monotonic() < deadline:
        time.sleep(0.02)
    announced = set(re.findall(r"^found (\w+):", log.read_text(), re.MULTILINE))
    return announced, sum(map(is_alive, workers))


def inspect(bench: Bench, database: Path) -> tuple[set[str], bool]:
    """Returns the findings, and whether the database is whole.

    Opening it would repair it, which is left to the next campaign, so this reads a copy.
    """
    copy = Path(bench.new_database())
    for suffix in ("", "-wal", "-journal"):
        if Path(f"{database}{suffix}").exists():
            shutil.copy(f"{database}{suffix}", f"{copy}{suffix}")
    with closing(sqlite3.connect(copy)) as connection:
        is_whole = connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        is_whole &= not connection.execute("PRAGMA foreign_key_check").fetchall()
        is_begun = connection.execute("PRAGMA user_version").fetchone() != (0,)
    rows = bench.rows("findings", "--db", str(copy)) if is_begun else []
    shutil.rmtree(copy.parent)
    return {row["id"] for row in rows}, is_whole


def measure(bench: Bench) -> None:
    kills = 4 if bench.quick else 50
    database = Path(bench.new_database())
    chance = random.Random(1)
    known: set[str] = set()
    lost: set[str] = set()
    lingering = damaged = 0
    for seed in range(kills):
        announced, alive = kill_one(bench, database, seed, chance.uniform(0, bench.seconds(6, 4)))
        recorded, is_whole = inspect(bench, database)
        known |= announced | recorded
        lost |= known - recorded
        lingering += alive
        damaged += not is_whole
    figure = f"{len(lost)} of {len(known)} findings lost, {damaged} damaged, {lingering} left"
    is_met = bool(known) and not (lost or damaged or lingering)
    bench.report(f"{kills} kills", figure, "none", is_met)
    summary = bench.rows("fuzz", "--db", str(database), "--time", "1s")[0]
    inherited = summary["corpus_inputs_at_start"]
    bench.report("inputs that the next campaign starts from", str(inherited), "some", inherited > 0)


if __name__ == "__main__":
    main(measure, __doc__)
