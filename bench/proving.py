#!/usr/bin/env python3
"""How many patterns of a set `prove` gives a scope or a counterexample."""

from collections import Counter

from harness import Bench, main

SETS = [("fold_into_pack_and_unpack", 300, 4), ("canonicalization.arith", 600, 15)]


def measure(bench: Bench) -> None:
    for name, full, quick in SETS:
        seconds = bench.seconds(full, quick)
        proofs = bench.rows("prove", name, "--time", f"{seconds}s", "--db", bench.new_database())
        verdicts = Counter(proof["verdict"] for proof in proofs)
        figure = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
        is_met = set(verdicts) <= {"proved", "bounded", "refuted"}
        bench.report(f"{name}, {seconds:.0f} s", figure, "all bounded or refuted", is_met)


if __name__ == "__main__":
    main(measure, __doc__)
