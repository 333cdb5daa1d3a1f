// The readings: our choices where MLIR's documentation is silent or disputed. docs/semantics.md
// gives each one's meaning, and the alternative that is tried to see if a fault depends on it.
#pragma once

#include <jansson.h>
#include <stdint.h>

#define READINGS(X)                                                                                \
  X(POISON_INPUT, "poison-input")                                                                  \
  X(EMPTY_IS_POISON, "empty-is-poison")                                                            \
  X(SPECULATABLE, "speculatable")                                                                  \
  X(AFFINE_UNBOUNDED, "affine-unbounded")                                                          \
  X(NAN_EQUAL, "nan-equal")                                                                        \
  X(REDUCTION_ORDER, "reduction-order")                                                            \
  X(REDUCTION_BOUNDARY, "reduction-boundary")                                                      \
  X(EMPTY_REDUCTION, "empty-reduction")                                                            \
  X(MATH_TOLERANCE, "math-tolerance")                                                              \
  X(INDEX_64, "index-64")                                                                          \
  X(UNPACK_PADDING, "unpack-padding")                                                              \
  X(TRANSFER_BOUNDS, "transfer-bounds")                                                            \
  X(MASKED_LANES, "masked-lanes")                                                                  \
  X(VSCALE, "vscale")                                                                              \
  X(ALIASING, "aliasing")                                                                          \
  X(OPAQUE, "opaque")                                                                              \
  X(SLICE_READS_SOURCE, "slice-reads-source")                                                      \
  X(FUSED_PRODUCTS, "fused-products")                                                              \
  X(REMAINDER_OVERFLOW, "remainder-overflow")                                                      \
  X(STATIC_SIZE_OPERAND, "static-size-operand")                                                    \
  X(VECTOR_LOAD_BOUNDS, "vector-load-bounds")                                                      \
  X(OVERLAPPING_OPERANDS, "overlapping-operands")                                                  \
  X(BUFFER_CASTS, "buffer-casts")                                                                  \
  X(OUTER_BOUND, "outer-bound")                                                                    \
  X(EMPTY_SLICE, "empty-slice")                                                                    \
  X(DATA_RACES, "data-races")

typedef enum {
#define X(identifier, name) READING_##identifier,
  READINGS(X)
#undef X
      READING_COUNT
} Reading;

// A set of readings, one bit each.
typedef uint32_t Readings;

static inline Readings readings_of(Reading reading) { return 1U << reading; }

const char *reading_name(Reading reading);

// An array of the names.
json_t *readings_to_json(Readings readings);
