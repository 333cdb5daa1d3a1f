// MLIR's own drivers, which its C API has only from version 22. Before that, a test that calls one
// is skipped.
#pragma once

#include "tests/support/testing.h"

#include <mlir-c/Rewrite.h>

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
