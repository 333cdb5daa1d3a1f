// Short forms of the MLIR C API calls that every folder makes.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/IR.h>

#define IR_FOR_EACH_OP(op, block)                                                                  \
  for (MlirOperation op = mlirBlockGetFirstOperation(block); (op).ptr;                             \
       (op) = mlirOperationGetNextInBlock(op))

// Every block of every region. A `break` leaves only the present region.
#define IR_FOR_EACH_BLOCK(block, op)                                                               \
  for (MlirRegion block##_region = mlirOperationGetFirstRegion(op); block##_region.ptr;            \
       block##_region = mlirRegionGetNextInOperation(block##_region))                              \
    for (MlirBlock block = mlirRegionGetFirstBlock(block##_region); (block).ptr;                   \
         (block) = mlirBlockGetNextInRegion(block))

static inline MlirStringRef ir_string(const char *text) {
  return mlirStringRefCreate(text, strlen(text));
}

// MLIR interns names with a final NUL, so the result lasts as long as the context.
static inline const char *ir_name(MlirOperation op) {
  return mlirIdentifierStr(mlirOperationGetName(op)).data;
}

static inline bool ir_is(MlirOperation op, const char *name) {
  return op.ptr && strcmp(ir_name(op), name) == 0;
}

static inline MlirAttribute ir_attribute(MlirOperation op, const char *name) {
  return mlirOperationGetAttributeByName(op, ir_string(name));
}

// The entry block of one of the op's regions, or null if the region is empty.
static inline MlirBlock ir_block(MlirOperation op, intptr_t region) {
  return mlirRegionGetFirstBlock(mlirOperationGetRegion(op, region));
}

// The op that defines a value, or null for a block argument.
static inline MlirOperation ir_definition(MlirValue value) {
  return mlirValueIsAOpResult(value) ? mlirOpResultGetOwner(value) : (MlirOperation){NULL};
}

// The op's `sym_name`, or null. It lasts as long as the context.
const char *ir_symbol_name(MlirOperation op);

// An MlirStringCallback that appends to a GString.
void ir_append(MlirStringRef text, void *string);

// These return text for the caller to free.
char *ir_op_text(MlirOperation op);
char *ir_module_text(MlirOperation module); // as mlir-opt prints it, with aliases and resources
char *ir_type_text(MlirType type);
char *ir_attribute_text(MlirAttribute attribute);
char *ir_location_text(MlirLocation location); // `file:line:col` where the location has one
