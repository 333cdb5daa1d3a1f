// What the C API cannot read: the exact bits of constants, dialects' enumerations, and effects.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <mlir-c/IR.h>

#ifdef __cplusplus
extern "C" {
#endif

// The first `count` elements of an integer, float or elements attribute, as two words each with
// the low one first. A complex float has its real part in the low bits. Returns false if the
// attribute holds anything else.
bool attribute_bits(MlirAttribute attribute, size_t count, uint64_t *words);

// The number of an integer attribute, or of an enumeration of arith, index or vector.
// A missing attribute gives 0.
int64_t attribute_number(MlirAttribute attribute);

// A dictionary, with those properties too that are no attributes. Null if the op has none.
MlirAttribute operation_properties(MlirOperation op);

bool operation_is_free_of_effects(MlirOperation op);
bool operation_is_speculatable(MlirOperation op);

#ifdef __cplusplus
}
#endif
