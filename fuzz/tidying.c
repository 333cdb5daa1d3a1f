// Each function is boiled down to a digest of the ops that it needs, in their order. A constant
// enters only through its users. Names, types and attributes are unique, so addresses stand for
// them.
#include "fuzz/tidying.h"

#include "core/bridge/ir.h"
#include "core/ir.h"

static uint64_t mix(uint64_t digest, uint64_t word) {
  return (digest ^ word ^ digest >> 29) * 0x9E3779B97F4A7C15U;
}

static MlirWalkResult collect(MlirOperation op, void *ops) {
  g_ptr_array_add(ops, op.ptr);
  return MlirWalkResultAdvance;
}

// Backwards through a post-order, an op comes before those inside it and those that it uses.
static GHashTable *find_needed(const GPtrArray *ops) {
  GHashTable *needed = g_hash_table_new(NULL, NULL);
  g_hash_table_add(needed, ops->pdata[ops->len - 1]);
  for (unsigned i = ops->len - 1; i--;) {
    MlirOperation op = {ops->pdata[i]};
    if (!g_hash_table_contains(needed, mlirOperationGetParentOperation(op).ptr) ||
        (mlirOperationGetNumResults(op) && !g_hash_table_contains(needed, op.ptr)))
      continue;
    g_hash_table_add(needed, op.ptr);
    for (intptr_t j = 0; j < mlirOperationGetNumOperands(op); j++)
      g_hash_table_add(needed, ir_definition(mlirOperationGetOperand(op, j)).ptr);
  }
  return needed;
}

static uint64_t digest_op(MlirOperation op, GHashTable *digests) {
  uint64_t digest = (uintptr_t)ir_name(op);
  for (intptr_t i = 0, count = mlirOperationGetNumAttributes(op); i < count; i++)
    digest = mix(digest, (uintptr_t)mlirOperationGetAttribute(op, i).attribute.ptr);
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++) {
    MlirValue value = mlirOperationGetOperand(op, i);
    MlirOperation definition = ir_definition(value);
    digest = mix(digest, (uintptr_t)g_hash_table_lookup(digests, definition.ptr));
    digest = mix(digest, (uintptr_t)mlirValueGetType(value).ptr);
    digest = mix(digest, definition.ptr ? mlirOpResultGetResultNumber(value)
                                        : mlirBlockArgumentGetArgNumber(value));
  }
  return digest;
}

static uint64_t digest_function(MlirOperation function) {
  g_autoptr(GPtrArray) ops = g_ptr_array_new();
  mlirOperationWalk(function, collect, ops, MlirWalkPostOrder);
  g_autoptr(GHashTable) needed = find_needed(ops);
  g_autoptr(GHashTable) digests = g_hash_table_new(NULL, NULL);
  uint64_t whole = 0;
  for (unsigned i = 0; i < ops->len; i++) {
    MlirOperation op = {ops->pdata[i]};
    if (!g_hash_table_contains(needed, op.ptr))
      continue;
    uint64_t digest = digest_op(op, digests);
    g_hash_table_insert(digests, op.ptr, GSIZE_TO_POINTER(digest));
    if (!bridge_op_is_constant(op))
      whole = mix(mix(whole, digest), (uintptr_t)ir_name(mlirOperationGetParentOperation(op)));
  }
  return whole;
}

bool tidying_explains(MlirOperation before, MlirOperation after) {
  return digest_function(before) == digest_function(after);
}
