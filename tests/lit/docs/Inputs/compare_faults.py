"""compare_faults.py SOURCE REPLAYED PAGE: checks a fresh replay against the published faults."""

import difflib
import re
import sys
from pathlib import Path

source, replayed, fresh = map(Path, sys.argv[1:])
published = (source / "docs/faults.md").read_text()
texts = {path.stem: path.read_text() for path in (source / "corpus/faults").glob("*.mlir")}
rows = re.findall(r"\]\(\.\./corpus/faults/(.+?)\.mlir\)", published)
assert sorted(rows) == sorted(texts), "each file must have one row"
assert "| Nothing |" not in published, "something must confirm each fault"

# Where MLIR reads stale memory, what happens depends on the allocator and on the build.
crashes = {name for name, text in texts.items() if re.search("// Kind: (crash|hang)", text)}
missed = set(re.findall(r"(?m)^(\S+): no .*, but: ", replayed.read_text()))
assert missed <= crashes and len(missed) < len(crashes) / 2, replayed.read_text()


def steady_lines(page: str) -> list[str]:
    lines = (re.sub(r"^(## .*) \(\d+\)$", r"\1", page, flags=re.M) if missed else page).splitlines()
    return [line for line in lines if not any(f"/{name}.mlir)" in line for name in missed)]


lines = difflib.unified_diff(steady_lines(published), steady_lines(fresh.read_text()), lineterm="")
difference = "\n".join(lines)
assert not difference, f"docs/faults.md is out of date:\n{difference}"
