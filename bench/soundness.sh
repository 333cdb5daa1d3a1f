#!/usr/bin/env bash
# Checks that none of 100,000 mutants that the interpreter tells apart from its original is proved.
# Usage: bench/soundness.sh [MUTANTS [SEED]]
set -euo pipefail
build=${BUILD:-$(dirname "$0")/../build}
cmake --build "$build" --target test-soundness >&2
exec "$build/tests/test-soundness" "${1:-100000}" "${2:-1}"
