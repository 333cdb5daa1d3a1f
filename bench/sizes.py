#!/usr/bin/env python3
"""The time to check a rewrite when every size is 100 times larger."""

import re
import sys
import time
from statistics import median

from harness import Bench, main

# A size in braces is scaled. Each rewrite is the body of a function before and after.
REWRITES = {
    "pack": (
        "(%t: tensor<{8}x{6}xf32>, %d: tensor<{3}x{2}x4x2xf32>) -> tensor<{3}x{2}x4x2xf32>",
        """%e = tensor.empty() : tensor<{6}x{8}xf32>
        %u = linalg.transpose ins(%t : tensor<{8}x{6}xf32>) outs(%e : tensor<{6}x{8}xf32>)
            permutation = [1, 0]
        %r = linalg.pack %u inner_dims_pos = [1, 0] inner_tiles = [4, 2] into %d
            : tensor<{6}x{8}xf32> -> tensor<{3}x{2}x4x2xf32>""",
        """%r = linalg.pack %t outer_dims_perm = [1, 0] inner_dims_pos = [0, 1]
            inner_tiles = [4, 2] into %d : tensor<{8}x{6}xf32> -> tensor<{3}x{2}x4x2xf32>""",
    ),
    "slice": (
        "(%t: tensor<{9}x{9}xf32>, %i: index) -> tensor<{2}x{3}xf32>",
        """%u = tensor.extract_slice %t[{1}, %i] [{6}, {6}] [1, 1]
            : tensor<{9}x{9}xf32> to tensor<{6}x{6}xf32>
        %r = tensor.extract_slice %u[{2}, {1}] [{2}, {3}] [2, 1]
            : tensor<{6}x{6}xf32> to tensor<{2}x{3}xf32>""",
        """%j = affine.apply affine_map<(i) -> (i + {1})>(%i)
        %r = tensor.extract_slice %t[{3}, %j] [{2}, {3}] [2, 1]
            : tensor<{9}x{9}xf32> to tensor<{2}x{3}xf32>""",
    ),
    "transpose": (
        "(%t: tensor<{2}x{3}x{4}xf32>, %d: tensor<{4}x{2}x{3}xf32>) -> tensor<{4}x{2}x{3}xf32>",
        """%e = tensor.empty() : tensor<{3}x{4}x{2}xf32>
        %u = linalg.transpose ins(%t : tensor<{2}x{3}x{4}xf32>) outs(%e : tensor<{3}x{4}x{2}xf32>)
            permutation = [1, 2, 0]
        %r = linalg.transpose ins(%u : tensor<{3}x{4}x{2}xf32>) outs(%d : tensor<{4}x{2}x{3}xf32>)
            permutation = [1, 2, 0]""",
        """%r = linalg.transpose ins(%t : tensor<{2}x{3}x{4}xf32>)
            outs(%d : tensor<{4}x{2}x{3}xf32>) permutation = [2, 0, 1]""",
    ),
    "matmul": (
        "(%a: tensor<{4}x{8}xf32>, %b: tensor<{8}x{6}xf32>, %c: tensor<{4}x{6}xf32>)"
        " -> tensor<{4}x{6}xf32>",
        """%r = linalg.matmul ins(%a, %b : tensor<{4}x{8}xf32>, tensor<{8}x{6}xf32>)
            outs(%c : tensor<{4}x{6}xf32>) -> tensor<{4}x{6}xf32>""",
        """%e = tensor.empty() : tensor<{6}x{8}xf32>
        %u = linalg.transpose ins(%b : tensor<{8}x{6}xf32>) outs(%e : tensor<{6}x{8}xf32>)
            permutation = [1, 0]
        %r = linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>,
            affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
            ins(%a, %u : tensor<{4}x{8}xf32>, tensor<{6}x{8}xf32>)
            outs(%c : tensor<{4}x{6}xf32>) -> tensor<{4}x{6}xf32>""",
    ),
}


def seconds_to_prove(bench: Bench, name: str, scale: int) -> float:
    signature, *bodies = REWRITES[name]
    paths = [bench.scratch / f"{name}-{side}.mlir" for side in ("before", "after")]
    for path, body in zip(paths, bodies):
        text = f"func.func @f{signature} {{\n{body}\nreturn %r : {signature.split('-> ')[1]}\n}}\n"
        path.write_text(re.sub(r"\{(\d+)\}", lambda size: str(int(size[1]) * scale), text))
    times = []
    for _ in range(5 if bench.quick else 21):
        start = time.perf_counter()
        verdict = bench.rows("check", *map(str, paths))[0]["verdict"]
        times.append(time.perf_counter() - start)
        if verdict != "proved":
            sys.exit(f"the {name} rewrite is {verdict} at scale {scale}")
    return median(times)


def measure(bench: Bench) -> None:
    for name in REWRITES:
        small, large = (seconds_to_prove(bench, name, scale) for scale in (1, 100))
        figure = f"{small * 1e3:.0f} ms, then {large * 1e3:.0f} ms: {large / small:.2f}x"
        bench.report(name, figure, "2x", large <= 2 * small)


if __name__ == "__main__":
    main(measure, __doc__)
