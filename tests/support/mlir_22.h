// What needs MLIR 22. With an earlier version, a test that calls any of these is skipped.
#pragma once

#include "tests/support/testing.h"

#include <mlir-c/Rewrite.h>

// For a test that relies on that version's syntax, ops or sets.
static inline void require_mlir_22(void) {
  if (ASSAY_MLIR_MAJOR < 22)
    skip();
}

// MLIR's own drivers, which its C API lacked before.
#if ASSAY_MLIR_MAJOR >= 22
static inline void stock_apply_greedily(MlirOperation op, MlirFrozenRewritePatternSet patterns) {
  MlirGreedyRewriteDriverConfig config = mlirGreedyRewriteDriverConfigCreate();
  mlirApplyPatternsAndFoldGreedilyWithOp(op, patterns, config);
  mlirGreedyRewriteDriverConfigDestroy(config);
}

static inline void stock_walk(MlirOperation op, MlirFrozenRewritePatternSet patterns) {
  mlirWalkAndApplyPatterns(op, patterns);
}
#else
static inline void stock_apply_greedily(MlirOperation, MlirFrozenRewritePatternSet) { skip(); }
static inline void stock_walk(MlirOperation, MlirFrozenRewritePatternSet) { skip(); }
#endif
