#!/usr/bin/env python3
"""Campaigns on one database and corpus, each killed at a random moment."""

import random
import re
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

from harness import Bench, descendants, main


def is_alive(pid: int) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def kill_one(bench: Bench, database: str, seed: int, delay: float) -> tuple[set[str], int]:
    """Returns the findings that the campaign announced, and how many workers outlived it."""
    command = [bench.program, "fuzz", "--db", database, "--seed", str(seed)]
    log = bench.scratch / "log"
    with log.open("w") as errors, subprocess.Popen(command, stderr=errors) as run:
        time.sleep(delay)
        if run.poll() is not None:
            raise RuntimeError(f"the campaign did not go on:\n{log.read_text()}")
        workers = descendants(run.pid)
        run.kill()
    time.sleep(0.3)
    announced = set(re.findall(r"^found (\w+):", log.read_text(), re.MULTILINE))
    return announced, sum(map(is_alive, workers))


def measure(bench: Bench) -> None:
    kills = 4 if bench.quick else 50
    database = bench.new_database()
    chance = random.Random(1)
    announced: set[str] = set()
    lost: set[str] = set()
    lingering = damaged = 0
    for seed in range(kills):
        found, alive = kill_one(bench, database, seed, chance.uniform(0.3, 4))
        announced |= found
        lingering += alive
        if announced:
            lost |= announced - {row["id"] for row in bench.rows("findings", "--db", database)}
            with closing(sqlite3.connect(database)) as connection:
                damaged += connection.execute("PRAGMA integrity_check").fetchall() != [("ok",)]
    figure = f"{len(lost)} of {len(announced)} findings lost, {damaged} damaged, {lingering} left"
    bench.report(f"{kills} kills", figure, "none", not (lost or damaged or lingering))


if __name__ == "__main__":
    main(measure, __doc__)
