#!/usr/bin/env bash
# Compares the interpreter with mlir-runner on 20,000 generated programs; see docs/differential.md.
# Options go to the test program: --programs N, --seed N, --root OP, --reduce.
set -euo pipefail
build=${BUILD:-$(dirname "$0")/../build}
cmake --build "$build" --target test-differential >&2
exec "$build/tests/test-differential" "$@"
