// MLIR's `populate...` functions, called by name.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <mlir-c/IR.h>
#include <mlir-c/Rewrite.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { POPULATE_OPTION_COUNT = 3 };

// Overwrites one number for each of an op's dimensions, or declines the op. They start as its
// sizes: those that a vector op unrolls over, or those of a linalg op's loops.
typedef bool (*DimensionCallback)(MlirOperation op, const int64_t *options, intptr_t rank,
                                  int64_t *numbers);

typedef struct {
  int64_t options[POPULATE_OPTION_COUNT];
  bool (*control)(void *data, MlirOperation consumer, intptr_t operand);
  void *control_data;
  DimensionCallback shape, order;
} PopulateRequest;

// A name is the function's without `populate` and `Patterns`, as in "tensor::FoldTensorSubsetOp".
bool populate_exists(const char *name); // in this version of MLIR
void populate(const char *name, MlirRewritePatternSet list, const PopulateRequest *request);

// Registers passes for the rewrites that MLIR offers only as functions.
void populate_register_passes(void);

#ifdef __cplusplus
}
#endif
