// What the C API lacks for reading, copying and comparing IR.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <mlir-c/IR.h>

#ifdef __cplusplus
extern "C" {
#endif

// Registers `transform.apply_patterns.assay`.
void bridge_register_script_ops(MlirDialectRegistry registry);

// Keeps the text of the op out of diagnostics, which quote the source instead.
void bridge_shorten_diagnostics(MlirContext context);

// How many kinds of op the loaded dialects have. The C API sorts the dialects to count them.
size_t bridge_loaded_op_count(MlirContext context);

// Parses text, which must be followed by a NUL, or bytecode. Null on failure.
MlirOperation bridge_parse(MlirContext context, MlirStringRef bytes, const char *name,
                           bool verifies);

// A detached copy of an op that knows what each of its parts is a copy of. The lookups give null
// for anything else, and never follow the pointer that they are given.
typedef struct BridgeCopy BridgeCopy;
BridgeCopy *bridge_copy_new(MlirOperation op);
void bridge_copy_free(BridgeCopy *copy);
MlirOperation bridge_copy_op(const BridgeCopy *copy, MlirOperation original);
MlirValue bridge_copy_value(const BridgeCopy *copy, MlirValue original);
// Erases the copy of an op, unless it is in use. Returns whether none is left.
bool bridge_copy_erase(BridgeCopy *copy, MlirOperation original);

// Covers the name, attributes, properties, operands, successors and result types; not the regions.
uint64_t bridge_op_fingerprint(MlirOperation wrapped);

// Calls the op's folder, which may change the op, and drops the result.
void bridge_op_fold(MlirOperation op);

bool bridge_op_is_constant(MlirOperation op);
bool bridge_op_is_cast(MlirOperation op);
bool bridge_op_is_isolated(MlirOperation op);

#ifdef __cplusplus
}
#endif
