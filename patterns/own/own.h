// The patterns and callbacks that are ours rather than MLIR's. They are written as a plugin's would
// be, and compiled with coverage instrumentation so that the fuzzer sees their branches.
#pragma once

#include "include/mlir-assay.h"

extern const AssayPattern generate_patterns[];
extern const AssayPattern empty_patterns[];
extern const AssayPattern pad_of_fill_patterns[];
extern const AssayPattern split_transfer_patterns[];

bool fusion_is_small(MlirOperation consumer, intptr_t operand);

// Each of these is a DimensionCallback.
bool wmma_shape(MlirOperation op, const int64_t *options, intptr_t rank, int64_t *shape);
bool mma_sync_shape(MlirOperation op, const int64_t *options, intptr_t rank, int64_t *shape);
bool gpu_unroll_order(MlirOperation op, const int64_t *options, intptr_t rank, int64_t *order);
bool divisor_shape(MlirOperation op, const int64_t *options, intptr_t rank, int64_t *shape);
bool mark_collapsible_loops(MlirOperation op, const int64_t *options, intptr_t rank,
                            int64_t *marks);
bool has_long_reduction(MlirOperation op, const int64_t *options, intptr_t rank, int64_t *sizes);
