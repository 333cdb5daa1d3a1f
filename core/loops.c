// The `licm` stage. Each loop, from the innermost, is a step: what does not change in it is
// hoisted, and then a loop that runs once gives way to its body.
#include <mlir-c/AffineExpr.h>
#include <mlir-c/AffineMap.h>

#include "core/ir.h"
#include "core/listener.h"

static bool read_constant_bound(MlirOperation loop, const char *name, int64_t *bound) {
  MlirAffineMap map = mlirAffineMapAttrGetValue(ir_attribute(loop, name));
  if (!mlirAffineMapIsSingleConstant(map) || mlirAffineMapGetNumInputs(map))
    return false;
  *bound = mlirAffineMapGetSingleConstantResult(map);
  return true;
}

static MlirValue insert_index(MlirRewriterBase rewriter, MlirOperation before, int64_t value) {
  MlirContext context = mlirOperationGetContext(before);
  mlirContextGetOrLoadDialect(context, ir_string("arith"));
  MlirType index = mlirIndexTypeGet(context);
  MlirNamedAttribute attribute = mlirNamedAttributeGet(
      mlirIdentifierGet(context, ir_string("value")), mlirIntegerAttrGet(index, value));
  MlirOperationState state =
      mlirOperationStateGet(ir_string("arith.constant"), mlirOperationGetLocation(before));
  mlirOperationStateAddAttributes(&state, 1, &attribute);
  mlirOperationStateAddResults(&state, 1, &index);
  return mlirOperationGetResult(mlirRewriterBaseInsert(rewriter, mlirOperationCreate(&state)), 0);
}

// MLIR's own promotion of an `affine.for` bypasses the rewriter, and would leave handles dangling.
static void promote_affine_loop(MlirRewriterBase rewriter, MlirOperation loop) {
  int64_t lower, upper;
  if (!read_constant_bound(loop, "lowerBoundMap", &lower) ||
      !read_constant_bound(loop, "upperBoundMap", &upper) || upper <= lower ||
      (uint64_t)upper - (uint64_t)lower >
          (uint64_t)mlirIntegerAttrGetValueInt(ir_attribute(loop, "step")))
    return;
  intptr_t carried = mlirOperationGetNumResults(loop);
  g_autofree MlirValue *values = g_new(MlirValue, carried + 1);
  values[0] = insert_index(rewriter, loop, lower);
  for (intptr_t i = 0; i < carried; i++)
    values[i + 1] = mlirOperationGetOperand(loop, i);
  MlirOperation yield = mlirBlockGetTerminator(ir_block(loop, 0));
  mlirRewriterBaseInlineBlockBefore(rewriter, ir_block(loop, 0), loop, carried + 1, values);
  for (intptr_t i = 0; i < carried; i++)
    values[i] = mlirOperationGetOperand(yield, i);
  mlirRewriterBaseEraseOp(rewriter, yield);
  mlirRewriterBaseReplaceOpWithValues(rewriter, loop, carried, values);
}

static MlirWalkResult collect_loop(MlirOperation op, void *loops) {
  if (bridge_op_is_loop(op))
    g_ptr_array_add(loops, op.ptr);
  return MlirWalkResultAdvance;
}

void driver_run_licm(Driver *driver, MlirOperation target) {
  MlirRewriterBase rewriter = bridge_listener_rewriter(driver->listener);
  g_autoptr(GPtrArray) loops = g_ptr_array_new();
  mlirOperationWalk(target, collect_loop, loops, MlirWalkPostOrder);
  for (unsigned i = 0; i < loops->len; i++) {
    MlirOperation loop = {loops->pdata[i]};
    const Watched *function = recorder_find(&driver->recorder, loop);
    if (loop.ptr == target.ptr || (function && function->stopped))
      continue;
    listener_begin_group(driver, STEP_LICM, "licm", loop);
    bridge_loop_hoist_invariants(loop);
    mlirRewriterBaseSetInsertionPointBefore(rewriter, loop); // for the counter's first value
    if (ir_is(loop, "affine.for"))
      promote_affine_loop(rewriter, loop);
    else
      bridge_loop_promote(rewriter, loop);
    listener_end_group(driver);
  }
}
